//===- TFLOpsShard.inc - A share of the generated op methods ----*- C++ -*-===//

#include "dialects/tfl/ir/TFLOps.h"

#include "dialects/tfl/ir/TFLOps.cpp.inc"
