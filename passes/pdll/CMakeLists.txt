sluice_generate(SluicePdllGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Pdll)
configure_file(Paths.h.in Paths.h.inc @ONLY)

sluice_library(SluicePdll
  ApplyPdll.cpp
  Compiler.cpp
  Natives.cpp
  DEPENDS
  SluicePdllGen
  LINK_LIBS
  SluiceInterfaces
  SluicePatterns)
