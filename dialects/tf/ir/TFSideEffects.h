//===- TFSideEffects.h - The kinds of state that tf ops touch ---*- C++ -*-===//
//
// Effects on different kinds of resource never conflict, so an analysis may
// reorder, say, a table lookup and a variable's update.
//
//===----------------------------------------------------------------------===//

#ifndef SLUICE_DIALECTS_TF_IR_TFSIDEEFFECTS_H
#define SLUICE_DIALECTS_TF_IR_TFSIDEEFFECTS_H

#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::TF::ResourceEffects {

#define SLUICE_TF_RESOURCE(Name)                                               \
  struct Name : SideEffects::Resource::Base<Name> {                            \
    StringRef getName() final { return #Name; }                                \
  }

// State that an op reaches through a handle among its operands.
SLUICE_TF_RESOURCE(Variable);
SLUICE_TF_RESOURCE(Stack);
SLUICE_TF_RESOURCE(TensorArray);
SLUICE_TF_RESOURCE(Summary);
SLUICE_TF_RESOURCE(LookupTable);
SLUICE_TF_RESOURCE(DatasetSeedGenerator);
SLUICE_TF_RESOURCE(DatasetMemoryCache);
SLUICE_TF_RESOURCE(DatasetIterator);

// State without a handle, which only orders the ops that name it.
SLUICE_TF_RESOURCE(CollectiveReduceOrdering);
SLUICE_TF_RESOURCE(GeneratorOp);
SLUICE_TF_RESOURCE(GlobalIterId);
SLUICE_TF_RESOURCE(NcclAllReduceOrdering);
SLUICE_TF_RESOURCE(RandomGenerator);
SLUICE_TF_RESOURCE(Recv);
SLUICE_TF_RESOURCE(Send);
SLUICE_TF_RESOURCE(TPUEmbedding);
SLUICE_TF_RESOURCE(TPUExecute);
SLUICE_TF_RESOURCE(XlaHostCompute);
SLUICE_TF_RESOURCE(XlaLaunch);
SLUICE_TF_RESOURCE(XlaRun);

// Keeps an op alive without ordering it against any other.
SLUICE_TF_RESOURCE(MustExecute);

#undef SLUICE_TF_RESOURCE

} // namespace mlir::TF::ResourceEffects

#endif // SLUICE_DIALECTS_TF_IR_TFSIDEEFFECTS_H
