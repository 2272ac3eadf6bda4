<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-takt">
    <comment>Takt model</comment>
    <sub-class-of type="application/json"/>
    <icon name="takt"/>
    <glob pattern="*.takt"/>
  </mime-type>
</mime-info>
