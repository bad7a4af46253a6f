<?xml version="1.0"?>
<!-- Rings of surf that slow, then roll on, with lances between them. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>4</times><action>
      <actionRef label="ring"><param>22 + $rank * 20</param><param>2.2</param><param>$rand * 360</param></actionRef>
      <wait>14</wait>
      <actionRef label="ring"><param>22 + $rank * 20</param><param>1.9</param><param>$rand * 360</param></actionRef>
      <wait>56 - $rank * 20</wait>
    </action></repeat>
  </action>
  <action label="top-lances">
    <repeat><times>3</times><action>
      <wait>70</wait>
      <fire><direction type="aim">0</direction><speed>1.3</speed><bulletRef label="red-dart"/></fire>
      <repeat><times>3 + $rank * 4</times><action>
        <fire><direction type="sequence">0</direction><speed type="sequence">0.15</speed><bulletRef label="red-dart"/></fire>
      </action></repeat>
    </action></repeat>
  </action>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="ring">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="pink-pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="pink-pellet"/></fire>
    </action></repeat>
  </action>
  <bullet label="pink-pellet"><action>
    <changeSpeed><speed>0.5</speed><term>30</term></changeSpeed>
    <wait>40</wait>
    <changeSpeed><speed>1 + $rank * 0.4</speed><term>50</term></changeSpeed>
  </action></bullet>
  <bullet label="red-dart"/>
</bulletml>
