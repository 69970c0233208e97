//===- Signatures.cpp - Erasing arguments and results ---------------------===//

#include "dialects/tf/utils/Signatures.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

/// Returns `items` without the `erased` ones, or whole if their counts differ.
template <typename T>
static SmallVector<T> without(ArrayRef<T> items, const BitVector &erased) {
  SmallVector<T> kept;
  for (auto [index, item] : llvm::enumerate(items))
    if (items.size() != erased.size() || !erased.test(index))
      kept.push_back(item);
  return kept;
}

static void eraseFromList(Operation *op, StringRef name,
                          const BitVector &erased) {
  if (auto list = op->getAttrOfType<ArrayAttr>(name))
    op->setAttr(name, ArrayAttr::get(op->getContext(),
                                     without(list.getValue(), erased)));
}

/// `tf.entry_function` holds the names of inputs and outputs, between commas.
static void eraseEntryNames(Operation *function, StringRef key,
                            const BitVector &erased) {
  auto entry = function->getAttrOfType<DictionaryAttr>(TF::kEntryFunctionAttr);
  auto joined = entry ? entry.getAs<StringAttr>(key) : nullptr;
  if (!joined)
    return;
  SmallVector<StringRef> names;
  joined.getValue().split(names, ',');
  MLIRContext *context = function->getContext();
  NamedAttrList updated(entry);
  updated.set(
      key, StringAttr::get(context,
                           llvm::join(without<StringRef>(names, erased), ",")));
  function->setAttr(TF::kEntryFunctionAttr, updated.getDictionary(context));
}

void TF::eraseArguments(FunctionOpInterface function,
                        const BitVector &arguments) {
  if (arguments.none())
    return;
  eraseFromList(function, TF::kInputShapesAttr, arguments);
  eraseEntryNames(function, "inputs", arguments);
  // This fails only for function types that must keep an argument.
  [[maybe_unused]] LogicalResult erased = function.eraseArguments(arguments);
  assert(succeeded(erased));
}

void TF::eraseResults(FunctionOpInterface function, const BitVector &results) {
  if (results.none())
    return;
  eraseEntryNames(function, "outputs", results);
  [[maybe_unused]] LogicalResult erased = function.eraseResults(results);
  assert(succeeded(erased));
}

void TF::eraseOperands(Operation *op, const BitVector &operands) {
  if (operands.none())
    return;
  constexpr StringLiteral segmentsName = "operandSegmentSizes";
  if (auto segments = op->getAttrOfType<DenseI32ArrayAttr>(segmentsName)) {
    SmallVector<int32_t> sizes(segments.asArrayRef());
    unsigned operand = 0;
    for (int32_t &size : sizes)
      for (unsigned end = operand + size; operand < end; ++operand)
        size -= operands.test(operand);
    op->setAttr(segmentsName, DenseI32ArrayAttr::get(op->getContext(), sizes));
  }
  eraseFromList(op, "arg_attrs", operands);
  // The first is a hint by position; operand types imply the others.
  for (StringRef name : {"_read_only_resource_inputs", "Tin", "Tcaptured", "T"})
    op->removeDiscardableAttr(name);
  op->eraseOperands(operands);
}

Operation *TF::eraseOpResults(Operation *op, const BitVector &results) {
  if (results.none())
    return op;
  for (StringRef name :
       {"res_attrs", "output_shapes", "_output_shapes", "Tout"})
    eraseFromList(op, name, results);
  return IRRewriter(op).eraseOpResults(op, results);
}

void TF::removeAttributes(Operation *op,
                          function_ref<bool(NamedAttribute)> shouldRemove) {
  auto filter = [&](DictionaryAttr attributes) {
    return DictionaryAttr::getWithSorted(
        op->getContext(),
        llvm::filter_to_vector(attributes, std::not_fn(shouldRemove)));
  };
  op->setDiscardableAttrs(filter(op->getDiscardableAttrDictionary()));
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function)
    return;
  if (ArrayAttr all = function.getAllArgAttrs())
    function.setAllArgAttrs(
        llvm::map_to_vector(all.getAsRange<DictionaryAttr>(), filter));
  if (ArrayAttr all = function.getAllResultAttrs())
    function.setAllResultAttrs(
        llvm::map_to_vector(all.getAsRange<DictionaryAttr>(), filter));
}
