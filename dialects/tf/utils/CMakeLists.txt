sluice_library(SluiceTFSignatures
  Signatures.cpp)

sluice_library(SluiceTFEntryFunction
  EntryFunction.cpp)
