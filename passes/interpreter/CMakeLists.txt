sluice_library(SluiceInterpreter
  CheckNumerics.cpp
  Comparison.cpp
  CompiledOps.cpp
  Interpreter.cpp
  LowerToLLVM.cpp
  NativeFunction.cpp
  Program.cpp
  QuantizationLoss.cpp
  RuntimeChecks.cpp
  SeededValues.cpp
  Trials.cpp
  UpstreamEvaluators.cpp
  PCH SluiceTFGraphPch
  LINK_LIBS
  SluiceSavedModelDialect
  SluiceTFEntryFunction
  SluiceTFEvaluation)
