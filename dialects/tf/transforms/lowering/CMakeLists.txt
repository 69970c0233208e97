sluice_generate(SluiceTFLoweringGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Lowering)
sluice_generate(SluiceTFLoweringGen Lowering.td
  Lowering.inc=-gen-rewriters)
sluice_generate(SluiceTFLoweringGen BatchMatMulToEinsum.pdll
  BatchMatMulToEinsum.inc=-x=cpp)

sluice_library(SluiceTFLowering
  BatchMatMulToEinsum.cpp
  Einsum.cpp
  LowerMath.cpp
  LowerMovement.cpp
  Lowering.cpp
  UnrollBatchMatMul.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceTFLoweringGen
  LINK_LIBS
  SluiceTFDialect)
