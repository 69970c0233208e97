sluice_generate(SluiceDeviceIncGen DeviceOps.td
  DeviceDialect.h.inc=-gen-dialect-decls
  DeviceDialect.cpp.inc=-gen-dialect-defs
  DeviceOps.h.inc=-gen-op-decls
  DeviceOps.cpp.inc=-gen-op-defs)

sluice_library(SluiceDeviceDialect
  DeviceDialect.cpp
  DeviceOps.cpp
  PCH SluiceTFPch
  DEPENDS
  SluiceDeviceIncGen
  LINK_LIBS
  SluicePatterns
  SluiceTFDialect)
