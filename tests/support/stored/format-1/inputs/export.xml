<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Example Docs</sitename>
    <dbname>exampledocs</dbname>
    <base>https://docs.example.org/wiki/Main_Page</base>
    <case>first-letter</case>
  </siteinfo>
  <page>
    <title>Message broker</title>
    <ns>0</ns>
    <id>101</id>
    <revision>
      <id>9101</id>
      <timestamp>2024-03-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">A '''message broker''' is a [[server program]]. It is used to deliver messages.
[[Category:Messaging]]</text>
    </revision>
  </page>
  <page>
    <title>Ivorygate</title>
    <ns>0</ns>
    <id>102</id>
    <revision>
      <id>9102</id>
      <timestamp>2024-03-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">'''Ivorygate''' is a [[queue manager]] developed by [[Ombrel Software]]. It provides [[durable queue]]s.
[[Category:Messaging]]</text>
    </revision>
  </page>
  <page>
    <title>Ombrel Software</title>
    <ns>0</ns>
    <id>103</id>
    <revision>
      <id>9103</id>
      <timestamp>2024-03-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">'''Ombrel Software''' is a [[software company]]. It produces [[Ivorygate]].
[[Category:Companies]]</text>
    </revision>
  </page>
  <page>
    <title>Queue manager</title>
    <ns>0</ns>
    <id>104</id>
    <redirect title="Message broker" />
    <revision>
      <id>9104</id>
      <timestamp>2024-03-01T12:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text xml:space="preserve">#REDIRECT [[Message broker]]</text>
    </revision>
  </page>
</mediawiki>
