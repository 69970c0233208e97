//===- TFOpsShard.inc - A share of the generated op methods -----*- C++ -*-===//

#include "dialects/tf/ir/TFOps.h"

#include "dialects/tf/ir/TFOps.cpp.inc"
