//===- Evaluators.cpp - Evaluating and folding tf ops ---------------------===//

#include "dialects/tf/evaluation/Evaluators.h"

#include "dialects/interfaces/Folding.h"
#include "dialects/tf/evaluation/Support.h"
#include "dialects/tf/ir/Handles.h"
#include "dialects/tf/ir/TFDialect.h"
#include "dialects/tf/ir/TFTraits.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

namespace {
struct TFFoldInterface : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) const override {
    if (op->hasTrait<OpTrait::TF::NoConstantFold>())
      return failure();
    // These ops are how a graph spells a splat.
    bool makesSplat = llvm::is_contained({"Fill", "Empty", "BroadcastTo"},
                                         op->getName().stripDialect());
    return foldByEvaluation(op, operands, results, makesSplat);
  }
};
} // namespace

void TF::registerEvaluators(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, TensorFlowDialect *dialect) {
    dialect->addInterfaces<TFFoldInterface>();
    Registrar add{context};
    addControlFlow(add);
    addElementwise(add);
    addIndexing(add);
    addMovement(add);
    addNeuralNet(add);
    addProducts(add);
    addReductions(add);
    addShapes(add);
    addTables(add);
    addTensorArrays(add);
    addTensorLists(add);
    addVariables(add);
  });
}

std::optional<DType> TF::getStorageDType(Type type) {
  using tf_type::DataType;
  switch (tf_type::getDataType(getElementTypeOrSelf(type))) {
  case DataType::String:
    return DType::String;
  case DataType::QInt8:
    return DType::I8;
  case DataType::QInt16:
    return DType::I16;
  case DataType::QInt32:
    return DType::I32;
  case DataType::QUInt8:
    return DType::U8;
  case DataType::QUInt16:
    return DType::U16;
  default:
    return getDType(tf_type::dropRef(type));
  }
}

std::string evaluation::getStateName(Operation *op) {
  StringRef name = getStringAttr(op, "shared_name");
  StringRef container = getStringAttr(op, "container");
  if (isAnonymous(op))
    return llvm::formatv("#{0}", static_cast<void *>(op));
  return container.empty() ? name.str() : (container + "/" + name).str();
}

void Registrar::operator()(std::initializer_list<StringRef> names,
                           Evaluator evaluator) const {
  SmallString<64> name;
  for (StringRef mnemonic : names) {
    name.assign({"tf.", mnemonic});
    attachEvaluator(context, name.str(), evaluator);
  }
}

DType evaluation::getResultDType(Operation *op, Evaluation &e, unsigned index) {
  if (index < op->getNumResults())
    if (auto dtype = getStorageDType(op->getResult(index).getType()))
      return *dtype;
  return e.getResultDType(index);
}

LogicalResult evaluation::setConverted(Evaluation &e, unsigned index,
                                       const MaybeTensor &value) {
  DType dtype = e.getResultDType(index);
  return e.setResult(index, convert(e.getLoc(), value, dtype));
}

Tensor evaluation::getVector(ArrayRef<int64_t> values) {
  return Tensor::get<int64_t>(values.size(), values);
}

MaybeTensor evaluation::getZeros(Evaluation &e, DType dtype,
                                 ArrayRef<int64_t> sizes) {
  return broadcastTo(e.getLoc(), Tensor::zeros(dtype, {}), sizes);
}

LogicalResult evaluation::forwardOperands(Operation *op, Evaluation &e) {
  for (OpResult result : op->getResults()) {
    unsigned index = result.getResultNumber();
    const RuntimeValue &value = e.getOperand(index);
    if (value.getTensor() && !tf_type::isRef(result.getType()))
      (void)e.setResult(index, *value.getTensor());
    else
      (void)e.setResultValue(index, value);
  }
  return success();
}
