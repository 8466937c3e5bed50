<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/northmere-trial</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Glimmerroot extract in primary care patients with lantern fever: a pragmatic randomised controlled trial</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>Northmere Primary Care Research Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2021</year></pub-date>
      <volume>13</volume>
      <elocation-id>e103</elocation-id>
      <abstract>
        <sec>
          <title>Background</title>
          <p>Glimmerroot extract is widely sold for lantern fever, but has been tested mainly in specialist clinics.</p>
        </sec>
        <sec>
          <title>Methods</title>
          <p>In 24 general practices, 640 adults with lantern fever of up to five days were randomised to glimmerroot extract or placebo for seven days. The primary outcome was the duration of fever.</p>
        </sec>
        <sec>
          <title>Results</title>
          <p>There was no significant difference in the duration of fever between glimmerroot and placebo (5.3 vs. 5.4 days; difference −0.1 days, 95% CI −0.5 to 0.3; p=0.62). Diarrhoea was more common with glimmerroot (11.9% vs. 5.9%; p=0.008).</p>
        </sec>
        <sec>
          <title>Conclusions</title>
          <p>Glimmerroot extract did not shorten lantern fever as it is treated in primary care.</p>
        </sec>
        <sec>
          <title>Trial registration</title>
          <p>NCT00000002.</p>
        </sec>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Background</title>
      <p>Herbalists have long held that glimmerroot breaks a lantern fever within three days.<sup><xref ref-type="bibr" rid="r1">1</xref></sup> Most patients see a doctor only on the third or fourth day of illness.<sup><xref ref-type="bibr" rid="r2">2</xref></sup> We asked whether the extract helps them.</p>
    </sec>
    <sec>
      <title>Methods</title>
      <p>This double-blind trial randomised 640 adults in Northmere to glimmerroot extract 300 mg or placebo twice daily for seven days. The diagnosis was clinical. Participants recorded their temperature twice a day, and the primary outcome was the duration of fever after randomisation.</p>
    </sec>
    <sec>
      <title>Results</title>
      <p>Participants had been ill for a median of three days at entry. The mean duration of fever was 5.3 days with glimmerroot and 5.4 days with placebo (difference −0.1 days, 95% CI −0.5 to 0.3; p=0.62). The per-protocol (PP) analysis gave a similar result.</p>
      <table-wrap id="t1">
        <label>Table 1</label>
        <caption><p>Outcomes by treatment group.</p></caption>
        <table>
          <thead><tr><th>Outcome</th><th>Glimmerroot (n=320)</th><th>Placebo (n=320)</th><th>p</th></tr></thead>
          <tbody>
            <tr><td>Duration of fever, mean days</td><td>5.3</td><td>5.4</td><td>0.62</td></tr>
            <tr><td>Second visit to the doctor, n (%)</td><td>58 (18.1)</td><td>63 (19.7)</td><td>0.61</td></tr>
            <tr><td>Diarrhoea, n (%)</td><td>38 (11.9)</td><td>19 (5.9)</td><td>0.008</td></tr>
          </tbody>
        </table>
      </table-wrap>
      <sec>
        <title>Harms</title>
        <p>Diarrhoea was more common with glimmerroot than with placebo (11.9% vs. 5.9%; p=0.008). Two participants taking glimmerroot had raised liver enzymes, which returned to normal after they stopped it.</p>
      </sec>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>We found no evidence that glimmerroot shortens lantern fever in primary care. Our participants began treatment later than those of earlier trials, which may explain the disagreement.</p>
      <sec>
        <title>Strengths and limitations</title>
        <p>The trial was large, and few participants were lost. Its main limitation is that the diagnosis was not confirmed by a swab, so some participants may have had other infections.</p>
      </sec>
    </sec>
  </body>
  <back>
    <sec>
      <title>Funding</title>
      <p>This work was supported by the Northmere Board of Health.</p>
    </sec>
    <sec>
      <title>Competing interests</title>
      <p>The authors declare no competing interests.</p>
    </sec>
    <ack>
      <title>Acknowledgements</title>
      <p>We thank everyone who helped with this work.</p>
    </ack>
    <ref-list>
      <ref id="r1"><mixed-citation>Example Herbal Society. Glimmerroot in the household remedies of the Vessary Isles. Journal of Invented Medicine. 2009;1:1-9.</mixed-citation></ref>
      <ref id="r2"><mixed-citation>Example Fever Survey Group. The course of untreated lantern fever. Journal of Invented Medicine. 2011;3:20-27.</mixed-citation></ref>
    </ref-list>
  </back>
</article>
