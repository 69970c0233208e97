sluice_generate(SluiceLoweringTablePassesIncGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=LoweringTable)

sluice_library(SluiceLoweringTable
  PrintLoweringTable.cpp
  PCH SluiceTFToStablehloPch
  DEPENDS SluiceLoweringTablePassesIncGen
  LINK_LIBS
  SluiceTFLToTosa
  SluiceTFToStablehlo
  SluiceTFToTFL)
