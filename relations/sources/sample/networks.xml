<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<!-- Sample articles written for Ontology Builder. They are not from Wikipedia. -->

<page><title>Communication protocol</title><ns>0</ns><revision><text>
A '''communication protocol''', or '''network protocol''', is a set of rules that is used to exchange data between
computers. Communication protocols such as [[HTTP]], [[Transmission Control Protocol|TCP]] and [[Secure Shell|SSH]]
are stacked in layers, each relying on the one beneath.
[[Category:Computer networking]]
</text></revision></page>
<page><title>Network protocol</title><ns>0</ns><redirect title="Communication protocol"/></page>

<page><title>HTTP</title><ns>0</ns><revision><text>
The '''Hypertext Transfer Protocol''' ('''HTTP''') is a [[communication protocol]] used to transfer web pages. It was
designed by [[Tim Berners-Lee]]. HTTP supports caching and content negotiation, but it provides no encryption of its
own.
[[Category:Computer networking]]
</text></revision></page>
<page><title>Hypertext Transfer Protocol</title><ns>0</ns><redirect title="HTTP"/></page>

<page><title>Transmission Control Protocol</title><ns>0</ns><revision><text>
The '''Transmission Control Protocol''' ('''TCP''') is a [[communication protocol]] designed by [[Vint Cerf]] and
[[Bob Kahn]]. It provides reliable delivery, flow control and congestion control. TCP is used for email and file
transfer.
[[Category:Computer networking]]
</text></revision></page>
<page><title>TCP</title><ns>0</ns><redirect title="Transmission Control Protocol"/></page>

<page><title>User Datagram Protocol</title><ns>0</ns><revision><text>
The '''User Datagram Protocol''' ('''UDP''') is a connectionless [[communication protocol]]. Unlike
[[Transmission Control Protocol|TCP]], it does not guarantee delivery. UDP is used for video calls and online games,
where a late packet is worthless.
[[Category:Computer networking]]
</text></revision></page>
<page><title>UDP</title><ns>0</ns><redirect title="User Datagram Protocol"/></page>

<page><title>Domain Name System</title><ns>0</ns><revision><text>
The '''Domain Name System''' ('''DNS''') is a distributed naming system invented by [[Paul Mockapetris]] in 1983. It
is used to translate domain names into IP addresses. Most queries travel over [[User Datagram Protocol|UDP]].
[[Category:Computer networking]]
</text></revision></page>
<page><title>DNS</title><ns>0</ns><redirect title="Domain Name System"/></page>

<page><title>Transport Layer Security</title><ns>0</ns><revision><text>
'''Transport Layer Security''' ('''TLS''') is a cryptographic [[communication protocol]] that is used to secure
network connections. It provides encryption, integrity and authentication. Its predecessor, SSL, was developed by
[[Netscape]].
[[Category:Computer networking]]
</text></revision></page>
<page><title>TLS</title><ns>0</ns><redirect title="Transport Layer Security"/></page>

<page><title>Secure Shell</title><ns>0</ns><revision><text>
'''Secure Shell''' ('''SSH''') is a [[communication protocol]] for logging in to remote computers. It was designed by
[[Tatu Ylönen]] in 1995. SSH offers public-key authentication and port forwarding.
[[Category:Computer networking]]
</text></revision></page>
<page><title>SSH</title><ns>0</ns><redirect title="Secure Shell"/></page>

<page><title>Router (computing)</title><ns>0</ns><revision><text>
A '''router''' is a [[networking device]] that is used to forward packets between networks. Home routers usually
include a [[Firewall (computing)|firewall]] and a wireless access point. [[Cisco]] manufactures routers for large
networks.
[[Category:Computer networking]]
</text></revision></page>

<page><title>Firewall (computing)</title><ns>0</ns><revision><text>
A '''firewall''' is a network security system that filters traffic according to a set of rules. It is used to block
unwanted connections. A firewall may be a separate [[networking device]] or a part of the [[operating system]].
[[Category:Computer networking]]
</text></revision></page>
</mediawiki>
