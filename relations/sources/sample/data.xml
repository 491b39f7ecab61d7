<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<!-- Sample articles written for Ontology Builder. They are not from Wikipedia. -->

<page><title>Database management system</title><ns>0</ns><revision><text>
A '''database management system''' ('''DBMS''') is [[system software]] that is used to store and retrieve data. It
provides transactions, indexes and access control. Database management systems include [[PostgreSQL]], [[MongoDB]] and
[[Redis]].
[[Category:Databases and data formats]]
</text></revision></page>
<page><title>DBMS</title><ns>0</ns><redirect title="Database management system"/></page>

<page><title>Relational database management system</title><ns>0</ns><revision><text>
A '''relational database management system''' ('''RDBMS''') is a [[database management system]] that keeps data in
tables of rows and columns. Nearly all of them support [[SQL]]. The model behind them was proposed by
[[Edgar F. Codd]] in 1970.
[[Category:Databases and data formats]]
</text></revision></page>
<page><title>RDBMS</title><ns>0</ns><redirect title="Relational database management system"/></page>

<page><title>PostgreSQL</title><ns>0</ns><revision><text>
'''PostgreSQL''', also known as '''Postgres''', is an open-source [[relational database management system]]. It
supports transactions, triggers and full-text search. PostgreSQL is used for web applications and data warehousing.
[[Category:Databases and data formats]]
</text></revision></page>
<page><title>Postgres</title><ns>0</ns><redirect title="PostgreSQL"/></page>

<page><title>MySQL</title><ns>0</ns><revision><text>
'''MySQL''' is a [[relational database management system]] developed by [[Oracle Corporation]], which acquired it with
[[Sun Microsystems]] in 2010. It provides replication and stored procedures. Many websites use MySQL to store their
content.
[[Category:Databases and data formats]]
</text></revision></page>

<page><title>SQLite</title><ns>0</ns><revision><text>
'''SQLite''' is an embedded [[relational database management system]] written by [[D. Richard Hipp]]. It is not a
server: it is a [[software library]] that keeps a whole database in one file. [[Web browser]]s and phones use SQLite
for local storage.
[[Category:Databases and data formats]]
</text></revision></page>

<page><title>MongoDB</title><ns>0</ns><revision><text>
'''MongoDB''' is a document-oriented [[database management system]]. It is used to store records that resemble
[[JSON]] objects. MongoDB offers sharding and replication.
[[Category:Databases and data formats]]
</text></revision></page>

<page><title>Redis</title><ns>0</ns><revision><text>
'''Redis''' is an in-memory [[database management system]] created by [[Salvatore Sanfilippo]]. It is often used for
caching and as a message broker. Redis provides lists, sets and hashes.
[[Category:Databases and data formats]]
</text></revision></page>

<page><title>SQL</title><ns>0</ns><revision><text>
'''Structured Query Language''' ('''SQL''') is a [[query language]] used to manage data in a
[[relational database management system]]. It was developed at [[IBM]] in the 1970s. SQL provides joins, views and
aggregate functions.
[[Category:Databases and data formats]]
</text></revision></page>
<page><title>Structured Query Language</title><ns>0</ns><redirect title="SQL"/></page>

<page><title>Query language</title><ns>0</ns><revision><text>
A '''query language''' is a [[formal language]] for retrieving information from a database. Query languages such as
[[SQL]], [[SPARQL]] and [[XQuery]] state what is wanted rather than how to find it.
[[Category:Databases and data formats]]
</text></revision></page>

<page><title>File format</title><ns>0</ns><revision><text>
A '''file format''' is a convention for encoding information in a file. File formats such as [[PDF]], [[PNG]] and
[[JPEG]] are described in public standards, while others are kept secret by their owners.
[[Category:Databases and data formats]]
</text></revision></page>

<page><title>JSON</title><ns>0</ns><revision><text>
'''JSON''' ('''JavaScript Object Notation''') is a text-based [[file format]] that is used to exchange data between
programs. It supports numbers, strings, arrays and objects. JSON does not support comments.
[[Category:Databases and data formats]]
</text></revision></page>
<page><title>JavaScript Object Notation</title><ns>0</ns><redirect title="JSON"/></page>

<page><title>PDF</title><ns>0</ns><revision><text>
The '''Portable Document Format''' ('''PDF''') is a [[file format]] developed by [[Adobe Inc.|Adobe]]. It is used to
share documents with a fixed layout. PDF supports embedded fonts, forms and digital signatures.
[[Category:Databases and data formats]]
</text></revision></page>
<page><title>Portable Document Format</title><ns>0</ns><redirect title="PDF"/></page>

<page><title>PNG</title><ns>0</ns><revision><text>
'''Portable Network Graphics''' ('''PNG''') is an image [[file format]] designed to replace [[GIF]]. It offers
lossless compression and transparency. PNG is commonly used for screenshots and diagrams.
[[Category:Databases and data formats]]
</text></revision></page>
<page><title>Portable Network Graphics</title><ns>0</ns><redirect title="PNG"/></page>

<page><title>Web Ontology Language</title><ns>0</ns><revision><text>
The '''Web Ontology Language''' ('''OWL''') is a [[formal language]] for describing ontologies. It was published by
the [[World Wide Web Consortium]] in 2004. OWL provides classes, properties and individuals, from which a reasoner can
infer new facts.
[[Category:Databases and data formats]]
</text></revision></page>
<page><title>OWL</title><ns>0</ns><redirect title="Web Ontology Language"/></page>
</mediawiki>
