//===- ExecutorDialect.cpp - Registration and generated definitions -------===//

#include "dialects/tf_executor/ir/ExecutorOps.h"

#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tf_executor;

#include "dialects/tf_executor/ir/ExecutorDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "dialects/tf_executor/ir/ExecutorTypes.cpp.inc"

static ParseResult
parseControls(OpAsmParser &parser,
              SmallVectorImpl<OpAsmParser::UnresolvedOperand> &controls,
              NamedAttrList &attributes) {
  return failure(parser.parseOperandList(controls) ||
                 parser.parseOptionalAttrDict(attributes));
}

static void printControls(OpAsmPrinter &printer, Operation *,
                          OperandRange controls, DictionaryAttr attributes) {
  // The result of the next op would be read as an operand.
  if (controls.empty() && attributes.empty())
    printer << "{}";
  printer << controls;
  printer.printOptionalAttrDict(attributes.getValue());
}

#define GET_OP_CLASSES
#include "dialects/tf_executor/ir/ExecutorOps.cpp.inc"

namespace {

struct ExecutorInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }

  bool isLegalToInline(Region *destination, Region *source, bool,
                       IRMapping &) const final {
    return isa<IslandOp>(destination->getParentOp()) && source->hasOneBlock();
  }
};

struct ExecutorFoldInterface : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;

  /// A constant stays in its island, where control edges and frames reach it.
  bool shouldMaterializeInto(Region *region) const final {
    return isa<IslandOp>(region->getParentOp());
  }
};

} // namespace

void TensorFlowExecutorDialect::initialize() {
  addTypes<ControlType, TokenType>();
  addOperations<
#define GET_OP_LIST
#include "dialects/tf_executor/ir/ExecutorOps.cpp.inc"
      >();
  addInterfaces<ExecutorInlinerInterface, ExecutorFoldInterface>();
}
