<?xml version="1.0"?>
<!-- Two shells that stop and burst. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">145</direction><speed>1.5</speed><bulletRef label="red-orb"/></fire>
    <fire><direction type="absolute">215</direction><speed>1.5</speed><bulletRef label="red-orb"/></fire>
  </action>
  <bullet label="red-orb"><action>
    <changeSpeed><speed>0.1</speed><term>50</term></changeSpeed>
    <wait>52</wait>
    <actionRef label="ring"><param>8 + $rank * 10</param><param>0.9 + $rank * 0.3</param><param>$rand * 360</param></actionRef>
    <vanish/>
  </action></bullet>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="ring">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="red-pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="red-pellet"/></fire>
    </action></repeat>
  </action>
  <bullet label="red-pellet"/>
</bulletml>
