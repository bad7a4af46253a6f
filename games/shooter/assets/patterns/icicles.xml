<?xml version="1.0"?>
<!-- A ring that freezes, then flies at where the player is. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>3</times><action>
      <fire><direction type="absolute">$rand * 360</direction><speed>2</speed><bulletRef label="violet-dart"/></fire>
      <repeat><times>11 + $rank * 12</times><action>
        <fire><direction type="sequence">360 / (12 + $rank * 12)</direction><speed type="sequence">0</speed><bulletRef label="violet-dart"/></fire>
      </action></repeat>
      <wait>30</wait>
      <actionRef label="ring"><param>18 + $rank * 14</param><param>1</param><param>$rand * 360</param></actionRef>
      <wait>44</wait>
    </action></repeat>
  </action>
  <bullet label="violet-dart"><action>
    <changeSpeed><speed>0</speed><term>45</term></changeSpeed>
    <wait>48</wait>
    <changeDirection><direction type="aim">0</direction><term>12</term></changeDirection>
    <wait>18</wait>
    <changeSpeed><speed>1.5 + $rank * 0.6</speed><term>20</term></changeSpeed>
  </action></bullet>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="ring">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="pink-pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="pink-pellet"/></fire>
    </action></repeat>
  </action>
  <bullet label="pink-pellet"/>
</bulletml>
