<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Invented Medicine</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/harbour-trial</article-id>
      <article-categories><subj-group subj-group-type="heading"><subject>Research article</subject></subj-group></article-categories>
      <title-group><article-title>Glimmerroot extract for lantern fever in adults: the HARBOUR randomised, double-blind, placebo-controlled trial</article-title></title-group>
      <contrib-group><contrib contrib-type="author"><collab>HARBOUR Trial Group</collab></contrib></contrib-group>
      <pub-date pub-type="epub"><year>2018</year></pub-date>
      <volume>10</volume>
      <elocation-id>e101</elocation-id>
      <abstract>
        <sec>
          <title>Background</title>
          <p>Lantern fever keeps adults from work for about a week, and has no proven treatment. We tested whether glimmerroot extract (GRE) shortens it.</p>
        </sec>
        <sec>
          <title>Methods</title>
          <p>We randomly assigned 412 adults with lantern fever of less than 48 hours to GRE 300 mg or placebo twice daily for seven days. The primary outcome was the duration of fever.</p>
        </sec>
        <sec>
          <title>Results</title>
          <p>The mean duration of fever was shorter with GRE than with placebo (4.1 vs. 5.6 days; difference −1.5 days, 95% CI −1.9 to −1.1; p&lt;0.001). Nausea was more frequent with GRE (15.0% vs. 6.8%; p=0.007).</p>
        </sec>
        <sec>
          <title>Conclusions</title>
          <p>Started within two days of onset, glimmerroot extract shortened lantern fever in adults by about a day and a half, at the cost of more nausea.</p>
        </sec>
        <sec>
          <title>Trial registration</title>
          <p>NCT00000001.</p>
        </sec>
      </abstract>
      <custom-meta-group>
        <custom-meta><meta-name>invented</meta-name><meta-value>This paper is invented. Its remedy, disease, places and numbers do not exist.</meta-value></custom-meta>
      </custom-meta-group>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Introduction</title>
      <p>Lantern fever is a seasonal infection of the Vessary Isles, named for the faint glow of the fingertips that comes with it. Untreated, the fever lasts five to seven days [<xref ref-type="bibr" rid="r2">2</xref>]. Earlier case series reported that glimmerroot shortens the illness [<xref ref-type="bibr" rid="r1">1</xref>], but none had a control group.</p>
    </sec>
    <sec>
      <title>Methods</title>
      <sec>
        <title>Participants</title>
        <p>We enrolled adults aged 18 to 70 years at six clinics in Port Ansel. Each had a temperature of 38.0 °C or more for less than 48 hours, and a positive swab for <italic>Lucerna febrilis</italic>. Pregnant women and people with liver disease were excluded.</p>
      </sec>
      <sec>
        <title>Randomisation and treatment</title>
        <p>A central computer assigned participants to glimmerroot extract (GRE) 300 mg or matching placebo, twice daily for seven days. Participants, clinicians and assessors were unaware of the assignment.</p>
      </sec>
      <sec>
        <title>Outcomes</title>
        <p>The primary outcome was the duration of fever, from the first dose until the temperature had stayed below 37.5 °C for 24 hours. Secondary outcomes were days off work, admission to hospital and the bacterial load on day 3. Analysis was by intention to treat (ITT).</p>
      </sec>
    </sec>
    <sec>
      <title>Results</title>
      <sec>
        <title>Duration of fever</title>
        <p>Of 412 participants, 206 were assigned to each group. The mean duration of fever was 4.1 days in the GRE group and 5.6 days in the placebo group (difference −1.5 days, 95% CI −1.9 to −1.1; p&lt;0.001).</p>
      </sec>
      <sec>
        <title>Secondary outcomes</title>
        <p>The GRE group took fewer days off work (<xref ref-type="table" rid="t1">Table 1</xref>). The median bacterial load on day 3 was 2.4×10<sup>5</sup> copies/mL with GRE and 1.7×10<sup>7</sup> copies/mL with placebo (p&lt;0.001).</p>
        <p>Five participants given GRE and eight given placebo were admitted to hospital. The difference was not statistically significant (p=0.40).</p>
        <table-wrap id="t1">
          <label>Table 1</label>
          <caption><p>Outcomes and adverse events in the ITT population.</p></caption>
          <table>
            <thead><tr><th>Outcome</th><th>GRE (n=206)</th><th>Placebo (n=206)</th><th>p</th></tr></thead>
            <tbody>
              <tr><td colspan="4">Duration of fever, days<sup>a</sup></td></tr>
              <tr><td>&#x2003;All participants</td><td>4.1 (1.9)</td><td>5.6 (2.2)</td><td>&lt;0.001</td></tr>
              <tr><td>&#x2003;Age under 50 years</td><td>3.9 (1.8)</td><td>5.4 (2.1)</td><td>&lt;0.001</td></tr>
              <tr><td>&#x2003;Age 50 years or more</td><td>4.5 (2.0)</td><td>6.0 (2.3)</td><td>&lt;0.001</td></tr>
              <tr><td>Days off work<sup>a</sup></td><td>5.2 (2.6)</td><td>6.4 (2.9)</td><td>&lt;0.001</td></tr>
              <tr><td>Bacterial load on day 3, copies/mL<sup>b</sup></td><td>2.4×10<sup>5</sup></td><td>1.7×10<sup>7</sup></td><td>&lt;0.001</td></tr>
              <tr><td colspan="4">Adverse events, n (%)</td></tr>
              <tr><td>&#x2003;Nausea</td><td>31 (15.0)</td><td>14 (6.8)</td><td>0.007</td></tr>
              <tr><td>&#x2003;Rash</td><td>6 (2.9)</td><td>5 (2.4)</td><td>0.76</td></tr>
            </tbody>
          </table>
          <table-wrap-foot>
            <fn><p><sup>a</sup> Mean (standard deviation).</p></fn>
            <fn><p><sup>b</sup> Median.</p></fn>
            <fn><p>GRE, glimmerroot extract; ITT, intention to treat.</p></fn>
          </table-wrap-foot>
        </table-wrap>
      </sec>
      <sec>
        <title>Adverse events</title>
        <p>Nausea was reported by 31 participants (15.0%) in the GRE group and 14 (6.8%) in the placebo group (p=0.007). No serious adverse event was attributed to treatment.</p>
      </sec>
    </sec>
    <sec>
      <title>Discussion</title>
      <p>In this trial, glimmerroot extract shortened lantern fever by about a day and a half. The fall in bacterial load suggests that it does more than mask the temperature.</p>
      <sec>
        <title>Limitations</title>
        <p>Our study has several limitations. The bitter taste of the extract may have revealed the assignment to some participants. We enrolled only adults who came within two days of onset, so the results may not apply to children or to later treatment.</p>
      </sec>
    </sec>
    <sec>
      <title>Conclusions</title>
      <p>Early glimmerroot extract shortens lantern fever in adults, and causes nausea in some.</p>
    </sec>
  </body>
  <back>
    <sec>
      <title>Funding</title>
      <p>The trial was funded by the Vessary Health Research Fund, which had no role in its design or analysis.</p>
    </sec>
    <sec>
      <title>Competing interests</title>
      <p>The authors declare no competing interests.</p>
    </sec>
    <sec>
      <title>Abbreviations</title>
      <p>CI: confidence interval; GRE: glimmerroot extract; ITT: intention to treat.</p>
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
