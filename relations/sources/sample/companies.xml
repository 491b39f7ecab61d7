<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<!-- Sample articles written for Ontology Builder. They are not from Wikipedia. -->

<page><title>Microsoft</title><ns>0</ns><revision><text>
'''Microsoft''' is an American [[technology company]] founded in 1975 by [[Bill Gates]] and [[Paul Allen]]. The
company develops [[Microsoft Windows]], [[Microsoft Office]] and [[Visual Studio Code]]. It also provides cloud
computing services.
[[Category:Technology companies]]
</text></revision></page>

<page><title>Google</title><ns>0</ns><revision><text>
'''Google''' is an American [[technology company]] founded in 1998. It offers web search, email and online
advertising. The company created [[Google Chrome]] and the programming language [[Go (programming language)|Go]].
[[Category:Technology companies]]
</text></revision></page>

<page><title>Apple Inc.</title><ns>0</ns><revision><text>
'''Apple Inc.''' is an American [[technology company]] based in Cupertino, California. Apple makes smartphones,
tablets and personal computers. The company also develops [[macOS]] and the web browser
[[Safari (web browser)|Safari]].
[[Category:Technology companies]]
</text></revision></page>

<page><title>IBM</title><ns>0</ns><revision><text>
'''International Business Machines''' ('''IBM''') is an American [[technology company]] that manufactures mainframe
computers. It provides consulting and cloud services. IBM introduced the floppy disk and the hard disk drive.
[[Category:Technology companies]]
</text></revision></page>
<page><title>International Business Machines</title><ns>0</ns><redirect title="IBM"/></page>

<page><title>Intel</title><ns>0</ns><revision><text>
'''Intel''' is an American [[technology company]] that designs and manufactures [[microprocessor]]s. It released the
[[Intel 4004]], an early microprocessor, in 1971. The company also makes chipsets and network adapters.
[[Category:Technology companies]]
</text></revision></page>

<page><title>Nvidia</title><ns>0</ns><revision><text>
'''Nvidia''' is an American [[technology company]] that designs [[graphics processing unit]]s. The company developed
[[CUDA]], a platform for parallel computing. It leaves the making of its chips to other firms.
[[Category:Technology companies]]
</text></revision></page>

<page><title>Mozilla</title><ns>0</ns><revision><text>
'''Mozilla''' is a free software community that began at [[Netscape]] in 1998. It produces the web browser [[Firefox]]
and publishes documentation for web developers.
[[Category:Technology companies]]
</text></revision></page>

<page><title>Graphics processing unit</title><ns>0</ns><revision><text>
A '''graphics processing unit''' ('''GPU''') is a [[microprocessor]] designed to render images. GPUs are also used for
machine learning and scientific simulation. They are produced by [[Nvidia]], [[AMD]] and [[Intel]].
[[Category:Technology companies]]
</text></revision></page>
<page><title>GPU</title><ns>0</ns><redirect title="Graphics processing unit"/></page>
</mediawiki>
