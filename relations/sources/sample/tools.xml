<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<!-- Sample articles written for Ontology Builder. They are not from Wikipedia. -->

<page><title>Computer program</title><ns>0</ns><revision><text>
A '''computer program''' is a sequence of instructions that a computer can carry out. Computer programs such as
[[compiler]]s, [[web browser]]s and [[text editor]]s are written in a [[programming language]].
[[Category:Programming tools]]
</text></revision></page>

<page><title>Programming tool</title><ns>0</ns><revision><text>
A '''programming tool''' is a [[computer program]] that is used to create and maintain software. Programming tools
include [[compiler]]s, [[debugger]]s, linkers and profilers.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Compiler</title><ns>0</ns><revision><text>
A '''compiler''' is a [[programming tool]] that translates [[source code]] into another language. Most compilers
generate [[machine code]] or bytecode. A compiler also produces error messages when the source breaks the rules of its
language.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Interpreter (computing)</title><ns>0</ns><revision><text>
In computing, an '''interpreter''' is a [[computer program]] that executes [[source code]] without first turning it
into a separate executable. Many interpreters provide an interactive prompt, which is useful for trying out short
pieces of code.
[[Category:Programming tools]]
</text></revision></page>

<page><title>GNU Compiler Collection</title><ns>0</ns><revision><text>
The '''GNU Compiler Collection''' ('''GCC''') is a [[compiler]] produced by the [[GNU Project]]. It supports
[[C (programming language)|C]], [[C++]] and [[Fortran]], among other languages. GCC generates [[machine code]] for
dozens of processor families and is used to build the [[Linux]] kernel.
[[Category:Programming tools]]
</text></revision></page>
<page><title>GCC</title><ns>0</ns><redirect title="GNU Compiler Collection"/></page>

<page><title>Debugger</title><ns>0</ns><revision><text>
A '''debugger''' is a [[programming tool]] used to find faults in other programs. It provides breakpoints and single
stepping. [[GDB]], a debugger developed by the [[GNU Project]], runs on most [[Unix]] systems.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Version control system</title><ns>0</ns><revision><text>
A '''version control system''' ('''VCS''') is a [[programming tool]] for tracking changes to files. It offers
branching, merging and a full history of edits. Version control systems such as [[Git]], [[Mercurial]] and
[[Subversion]] let many people work on one project at once.
[[Category:Programming tools]]
</text></revision></page>
<page><title>VCS</title><ns>0</ns><redirect title="Version control system"/></page>

<page><title>Git</title><ns>0</ns><revision><text>
'''Git''' is a distributed [[version control system]] created by [[Linus Torvalds]] in 2005. It is used to manage
[[source code]]. Git provides cheap branches, and every copy of a repository holds the whole history.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Text editor</title><ns>0</ns><revision><text>
A '''text editor''' is a [[computer program]] that is used to edit plain text. Text editors such as
[[Vim (text editor)|Vim]], [[Emacs]] and [[Notepad]] differ widely in power. Those meant for programmers usually
provide syntax highlighting.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Vim (text editor)</title><ns>0</ns><revision><text>
'''Vim''' is a [[text editor]] written by [[Bram Moolenaar]] and first released in 1991. It features modal editing,
macros and syntax highlighting. Vim runs in a terminal, so it is often used for editing files on remote servers.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Visual Studio Code</title><ns>0</ns><revision><text>
'''Visual Studio Code''', commonly called '''VS Code''', is a [[text editor]] developed by [[Microsoft]]. Its features
include code completion, syntax highlighting and an integrated [[debugger]]. The editor is written mostly in
[[TypeScript]].
[[Category:Programming tools]]
</text></revision></page>
<page><title>VS Code</title><ns>0</ns><redirect title="Visual Studio Code"/></page>

<page><title>Web framework</title><ns>0</ns><revision><text>
A '''web framework''' is a [[software library]] that is used to build web applications. Web frameworks such as
[[Django (web framework)|Django]], [[Flask (web framework)|Flask]] and [[Ruby on Rails]] provide URL routing and page
templates.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Django (web framework)</title><ns>0</ns><revision><text>
'''Django''' is a [[web framework]] written in [[Python (programming language)|Python]]. It provides an
object-relational mapper, a template engine and an administration site. Django is used to build database-driven
websites, and was named after a jazz guitarist.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Docker (software)</title><ns>0</ns><revision><text>
'''Docker''' is a [[programming tool]] that is used to package applications in containers. It provides process
isolation by means of features of the [[Linux]] kernel. A Docker container is not a virtual machine, since it shares
the kernel of its host.
[[Category:Programming tools]]
</text></revision></page>

<page><title>Kubernetes</title><ns>0</ns><revision><text>
'''Kubernetes''', often shortened to '''K8s''', is a container orchestration system originally designed by [[Google]].
It is used to deploy and scale applications across many machines. Kubernetes offers load balancing, service discovery
and rolling updates.
[[Category:Programming tools]]
</text></revision></page>
<page><title>K8s</title><ns>0</ns><redirect title="Kubernetes"/></page>

<page><title>Software library</title><ns>0</ns><revision><text>
A '''software library''' is a collection of code that other programs can call. Software libraries such as [[NumPy]]
and [[OpenSSL]] spare programmers from writing the same routines again.
[[Category:Programming tools]]
</text></revision></page>

<page><title>NumPy</title><ns>0</ns><revision><text>
'''NumPy''' is a [[software library]] for [[Python (programming language)|Python]], created by [[Travis Oliphant]].
It provides multidimensional arrays and is used for numerical computation and [[data analysis]].
[[Category:Programming tools]]
</text></revision></page>
</mediawiki>
