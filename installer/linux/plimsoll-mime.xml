<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-plimsoll">
    <comment>Plimsoll recording</comment>
    <icon name="plimsoll"/>
    <glob pattern="*.plimsoll" weight="80"/>
  </mime-type>
</mime-info>
