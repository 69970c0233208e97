sluice_generate(SluiceTFQuantizeGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=TFQuantization)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Library.mlir)
file(READ Library.mlir library)
file(CONFIGURE OUTPUT Library.mlir.inc CONTENT [[R"mlir(@library@)mlir"]] @ONLY)

sluice_library(SluiceTFQuantize
  CalibrateComposites.cpp
  Library.cpp
  Lift.cpp
  Pipeline.cpp
  PrepareLifting.cpp
  Products.cpp
  QuantizeComposites.cpp
  PCH SluiceTFPch
  DEPENDS
  SluiceTFQuantizeGen
  LINK_LIBS
  SluiceQuantizePipeline
  SluiceTFStandardPipeline)
