<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<!-- Sample articles written for Ontology Builder. They are not from Wikipedia. -->

<page><title>Programming language</title><ns>0</ns><revision><text>
A '''programming language''' is a [[formal language]] that is used to write [[computer program]]s. Programming
languages such as [[Python (programming language)|Python]], [[Java (programming language)|Java]] and [[Fortran]]
provide variables and control structures.

A program written in one must be translated by a [[compiler]] or run by an [[Interpreter (computing)|interpreter]].
[[Category:Programming languages]]
</text></revision></page>

<page><title>Python (programming language)</title><ns>0</ns><revision><text>
'''Python''' is a high-level [[programming language]] created by [[Guido van Rossum]]. It is widely used for
[[data analysis]], web development and scripting. Python provides dynamic typing,
[[Garbage collection (computer science)|garbage collection]] and a large standard library.

The language takes its name from a British comedy series rather than from the snake.
[[Category:Programming languages]]
</text></revision></page>

<page><title>Java (programming language)</title><ns>0</ns><revision><text>
'''Java''' is an [[object-oriented programming language]] that was developed by [[Sun Microsystems]] and first
released in 1995. It is used to build server applications and mobile apps. The language offers automatic memory
management and static typing.

Java is not a dialect of [[JavaScript]], despite the name.
[[Category:Programming languages]]
</text></revision></page>

<page><title>C (programming language)</title><ns>0</ns><revision><text>
'''C''' is a general-purpose [[programming language]] designed by [[Dennis Ritchie]] at [[Bell Labs]] in the early
1970s. It is commonly used to write [[operating system]]s and device drivers. C provides pointers and direct access to
memory, but it does not provide [[Garbage collection (computer science)|garbage collection]].
[[Category:Programming languages]]
</text></revision></page>

<page><title>C++</title><ns>0</ns><revision><text>
'''C++''' is an [[object-oriented programming language]] created by [[Bjarne Stroustrup]] as an extension of
[[C (programming language)|C]]. It supports classes, templates and operator overloading. C++ is used for game
development and systems programming.
[[Category:Programming languages]]
</text></revision></page>

<page><title>JavaScript</title><ns>0</ns><revision><text>
'''JavaScript''' ('''JS''') is a [[scripting language]] that was created by [[Brendan Eich]] in 1995. It is used to
add interactive behaviour to web pages, and every major [[web browser]] runs it. JavaScript has first-class functions
and dynamic typing.
[[Category:Programming languages]]
</text></revision></page>
<page><title>JS</title><ns>0</ns><redirect title="JavaScript"/></page>

<page><title>TypeScript</title><ns>0</ns><revision><text>
'''TypeScript''' is a [[programming language]] developed by [[Microsoft]]. It adds static typing to [[JavaScript]],
and is designed for building large applications. Its compiler emits plain JavaScript code.
[[Category:Programming languages]]
</text></revision></page>

<page><title>Rust (programming language)</title><ns>0</ns><revision><text>
'''Rust''' is a systems [[programming language]] that grew out of a project at [[Mozilla]]. It provides memory safety
without a garbage collector. Rust is used to write browser engines, command-line tools and embedded software.
[[Category:Programming languages]]
</text></revision></page>

<page><title>Go (programming language)</title><ns>0</ns><revision><text>
'''Go''', also known as '''Golang''', is a compiled [[programming language]] designed at [[Google]]. It offers
[[Garbage collection (computer science)|garbage collection]] and lightweight threads. Go is often used for network
services; [[Docker (software)|Docker]] and [[Kubernetes]] are both written in it.
[[Category:Programming languages]]
</text></revision></page>
<page><title>Golang</title><ns>0</ns><redirect title="Go (programming language)"/></page>

<page><title>Fortran</title><ns>0</ns><revision><text>
'''Fortran''' is a [[programming language]] developed by [[IBM]] in the 1950s. It is still used for numerical
computation and weather forecasting. Later versions of the language added modules and array operations.
[[Category:Programming languages]]
</text></revision></page>

<page><title>Scripting language</title><ns>0</ns><revision><text>
A '''scripting language''' is a [[programming language]] that is used to automate tasks. Scripting languages such as
[[Perl]], [[Lua]] and [[Ruby (programming language)|Ruby]] are usually run by an
[[Interpreter (computing)|interpreter]].
[[Category:Programming languages]]
</text></revision></page>

<page><title>Object-oriented programming language</title><ns>0</ns><revision><text>
An '''object-oriented programming language''' is a [[programming language]] in which data and the code that acts on it
are bundled into objects. It typically provides classes, inheritance and polymorphism. Examples of object-oriented
programming languages include [[Smalltalk]], [[Java (programming language)|Java]] and [[C++]].
[[Category:Programming languages]]
</text></revision></page>

<page><title>Markup language</title><ns>0</ns><revision><text>
A '''markup language''' is a [[formal language]] that is used to describe the structure of a document. Markup
languages such as [[HTML]], [[XML]] and [[Markdown]] mix the text with symbols that say what each part is.
[[Category:Programming languages]]
</text></revision></page>

<page><title>HTML</title><ns>0</ns><revision><text>
'''Hypertext Markup Language''' ('''HTML''') is a [[markup language]] used to create web pages. It was invented by
[[Tim Berners-Lee]] at [[CERN]]. HTML provides hyperlinks, forms and tables, while the look of a page is left to style
sheets.
[[Category:Programming languages]]
</text></revision></page>
<page><title>Hypertext Markup Language</title><ns>0</ns><redirect title="HTML"/></page>

<page><title>XML</title><ns>0</ns><revision><text>
'''Extensible Markup Language''' ('''XML''') is a [[markup language]] and a [[file format]] published by the
[[World Wide Web Consortium]]. It is used for storing and exchanging structured data. XML supports namespaces and
[[Unicode]].
[[Category:Programming languages]]
</text></revision></page>
<page><title>Extensible Markup Language</title><ns>0</ns><redirect title="XML"/></page>
</mediawiki>
