<?xml version="1.0"?>
<!-- Shells that each burst into two rings. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">115</direction><speed>1.7</speed><bulletRef label="violet-orb"/></fire>
    <repeat><times>3</times><action>
      <wait>26 - $rank * 8</wait>
      <fire><direction type="sequence">43</direction><speed type="sequence">0</speed><bulletRef label="violet-orb"/></fire>
    </action></repeat>
    <wait>36</wait>
  </action>
  <bullet label="violet-orb"><action>
    <changeSpeed><speed>0</speed><term>70</term></changeSpeed>
    <wait>72</wait>
    <actionRef label="ring"><param>10 + $rank * 10</param><param>0.8</param><param>0</param></actionRef>
    <actionRef label="petals"><param>10 + $rank * 10</param><param>1.1</param><param>180 / (10 + $rank * 10)</param></actionRef>
    <vanish/>
  </action></bullet>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="ring">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="blue-pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="blue-pellet"/></fire>
    </action></repeat>
  </action>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="petals">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="red-dart"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="red-dart"/></fire>
    </action></repeat>
  </action>
  <bullet label="blue-pellet"/>
  <bullet label="red-dart"/>
</bulletml>
