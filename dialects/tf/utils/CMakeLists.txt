sluice_library(SluiceTFSignatures
  Signatures.cpp)
