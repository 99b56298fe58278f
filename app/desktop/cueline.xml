<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cueline">
    <comment>Cueline scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="cueline"/>
    <glob pattern="*.cueline"/>
  </mime-type>
</mime-info>
