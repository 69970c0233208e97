//===- StablehloOpsShard.inc - A share of the generated methods -*- C++ -*-===//

#include "dialects/stablehlo/ir/StablehloOps.h"
#include "dialects/stablehlo/ir/Syntax.h"

#include "dialects/stablehlo/ir/StablehloOps.cpp.inc"
