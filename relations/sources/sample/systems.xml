<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<!-- Sample articles written for Ontology Builder. They are not from Wikipedia. -->

<page><title>Operating system</title><ns>0</ns><revision><text>
An '''operating system''' ('''OS''') is [[system software]] that manages the hardware of a computer. It provides
memory management, process scheduling and a [[file system]]. Operating systems such as [[Linux]],
[[Microsoft Windows]] and [[macOS]] run on personal computers.
[[Category:Operating systems and applications]]
</text></revision></page>
<page><title>OS</title><ns>0</ns><redirect title="Operating system"/></page>

<page><title>Unix</title><ns>0</ns><revision><text>
'''Unix''' is a multi-user [[operating system]] developed at [[Bell Labs]] from 1969 by [[Ken Thompson]] and
[[Dennis Ritchie]]. It provides a hierarchical [[file system]], pipes and a command shell. Most of it was rewritten in
[[C (programming language)|C]] in 1973.
[[Category:Operating systems and applications]]
</text></revision></page>
<page><title>UNIX</title><ns>0</ns><redirect title="Unix"/></page>

<page><title>Linux</title><ns>0</ns><revision><text>
'''Linux''' is an open-source [[operating system]] built around a kernel that [[Linus Torvalds]] first released in
1991. It is used to run servers, supercomputers and embedded devices. Linux supports multitasking and virtual memory.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>Linux distribution</title><ns>0</ns><revision><text>
A '''Linux distribution''' is an [[operating system]] made from the [[Linux]] kernel and a collection of other
software. It usually includes an installer and a package manager. Linux distributions such as [[Debian]], [[Ubuntu]]
and [[Fedora Linux|Fedora]] can be downloaded free of charge.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>Ubuntu</title><ns>0</ns><revision><text>
'''Ubuntu''' is a [[Linux distribution]] developed by [[Canonical (company)|Canonical]], a British software company.
It is based on [[Debian]], and comes with a desktop environment and a [[web browser]]. A new version appears every six
months.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>Microsoft Windows</title><ns>0</ns><revision><text>
'''Microsoft Windows''', or simply '''Windows''', is an [[operating system]] developed by [[Microsoft]]. It provides a
[[graphical user interface]] in which each program draws in its own window. The first version, released in 1985, ran
on top of [[MS-DOS]].
[[Category:Operating systems and applications]]
</text></revision></page>
<page><title>Windows</title><ns>0</ns><redirect title="Microsoft Windows"/></page>

<page><title>MacOS</title><ns>0</ns><revision><text>
'''macOS''' is a [[Unix]] [[operating system]] developed by [[Apple Inc.|Apple]] for its Mac computers. It features a
[[graphical user interface]] and a built-in backup tool. It was called Mac OS X when it first went on sale in 2001.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>Android (operating system)</title><ns>0</ns><revision><text>
'''Android''' is a mobile [[operating system]] developed by [[Google]] and based on the [[Linux]] kernel. It is
designed for smartphones and tablets. Android provides a touch interface and a permission system for apps.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>File system</title><ns>0</ns><revision><text>
A '''file system''' is [[system software]] that is used to organize files on a storage device. File systems such as
[[NTFS]], [[ext4]] and [[ZFS]] provide directories and access control.
[[Category:Operating systems and applications]]
</text></revision></page>
<page><title>Filesystem</title><ns>0</ns><redirect title="File system"/></page>

<page><title>Web browser</title><ns>0</ns><revision><text>
A '''web browser''' is a [[computer program]] for viewing web pages. It fetches them from a [[web server]] over
[[HTTP]]. Web browsers such as [[Firefox]], [[Google Chrome]] and [[Safari (web browser)|Safari]] provide bookmarks
and tabs.
[[Category:Operating systems and applications]]
</text></revision></page>
<page><title>Internet browser</title><ns>0</ns><redirect title="Web browser"/></page>

<page><title>Firefox</title><ns>0</ns><revision><text>
'''Mozilla Firefox''', or '''Firefox''', is an open-source [[web browser]] developed by [[Mozilla]]. It offers private
browsing, tracking protection and extensions. Parts of the browser are written in
[[Rust (programming language)|Rust]].
[[Category:Operating systems and applications]]
</text></revision></page>
<page><title>Mozilla Firefox</title><ns>0</ns><redirect title="Firefox"/></page>

<page><title>Google Chrome</title><ns>0</ns><revision><text>
'''Google Chrome''' is a [[web browser]] released by [[Google]] in 2008. It includes a PDF viewer and a password
manager. The browser keeps sites in separate processes, so that one faulty page cannot bring down the rest.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>Web server</title><ns>0</ns><revision><text>
A '''web server''' is a [[computer program]] that is used to deliver web pages over [[HTTP]]. Web servers such as
[[Nginx]] and [[Apache HTTP Server]] also generate access logs.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>Nginx</title><ns>0</ns><revision><text>
'''Nginx''' ({{respell|EN|jin|EKS}}) is a [[web server]] created by [[Igor Sysoev]]. It is also used as a reverse
proxy. Nginx provides load balancing and caching.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>Gzip</title><ns>0</ns><revision><text>
'''gzip''' is a [[computer program]] used to compress files. It was written by [[Jean-loup Gailly]] and [[Mark Adler]]
for the [[GNU Project]]. It works on one file at a time, so it is often paired with the archiver {{code|tar}}.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>System software</title><ns>0</ns><revision><text>
'''System software''' is [[software]] that is used to run a computer and to support other programs.
[[Operating system]]s and device drivers are the best-known examples.
[[Category:Operating systems and applications]]
</text></revision></page>

<page><title>Hypervisor</title><ns>0</ns><revision><text>
A '''hypervisor''' is [[system software]] that is used to run virtual machines. Hypervisors such as [[Xen]] and
[[Hyper-V]] provide snapshots and live migration.
[[Category:Operating systems and applications]]
</text></revision></page>
</mediawiki>
