<?xml version="1.0"?>
<!-- One turning wheel. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="wheel"><param>5 + $rank * 4</param><param>9</param><param>1.1 + $rank * 0.3</param><param>9 - $rank * 3</param></actionRef>
  </action>
  <!-- $1 arms that turn by $2 degrees a shot, at speed $3, every $4 frames for about six seconds. -->
  <action label="wheel">
    <fire><direction type="absolute">$rand * 360</direction><speed>$3</speed><bulletRef label="violet-dart"/></fire>
    <repeat><times>360 / $4</times><action>
      <repeat><times>$1</times><action>
        <fire><direction type="sequence">(360 + $2) / $1</direction><speed type="sequence">0</speed><bulletRef label="violet-dart"/></fire>
      </action></repeat>
      <wait>$4</wait>
    </action></repeat>
  </action>
  <bullet label="violet-dart"/>
</bulletml>
