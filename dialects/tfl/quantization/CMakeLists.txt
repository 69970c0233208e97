sluice_generate(SluiceTFLQuantizationGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Quantization)

sluice_library(SluiceTFLQuantization
  BiasCorrection.cpp
  DefaultQuant.cpp
  DynamicRange.cpp
  Kernels.cpp
  Pairs.cpp
  Parameters.cpp
  Ports.cpp
  PostQuantize.cpp
  PrepareQuantize.cpp
  Propagation.cpp
  Quantize.cpp
  Recurrent.cpp
  PCH SluiceTFLPch
  DEPENDS
  SluiceTFLQuantizationGen
  LINK_LIBS
  SluicePatterns
  SluiceTFLDialect)
