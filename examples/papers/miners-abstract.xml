<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/miners-abstract</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Glimmerroot tincture and the duration of lantern fever in salt miners: a randomised open-label trial</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Saltreach Occupational Health Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2014</year></pub-date>
      <volume>6</volume>
      <elocation-id>e106</elocation-id>
      <abstract>
        <p>We compared glimmerroot tincture with usual care in 86 salt miners with lantern fever, in a randomised open-label trial. The median duration of fever was shorter with glimmerroot than with usual care (4 vs. 5 days; p=0.03). Days of sick leave did not differ significantly between the groups (p=0.21). Glimmerroot may shorten lantern fever, but a blinded trial is needed.</p>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
</article>
