//===- Tables.cpp - Evaluators of tables and strings ----------------------===//

#include "dialects/interfaces/Table.h"
#include "dialects/tf/evaluation/Support.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::TF;
using namespace mlir::TF::evaluation;

/// The context keeps the characters of string elements.
static StringRef intern(Operation *op, const Twine &text) {
  return StringAttr::get(op->getContext(), text);
}

static LogicalResult makeTable(Operation *op, Evaluation &e) {
  if (!e.getRuntime())
    return failure();
  std::shared_ptr<Handle> &state = e.getRuntime()->getState(getStateName(op));
  if (!state)
    state = std::make_shared<Table>();
  auto table = std::dynamic_pointer_cast<Table>(state);
  if (!table)
    return e.emitError("has the name of ", state->getDescription());
  Shape shape = getShapeAttr(op, "value_shape");
  if (table->size() == 0 && shape.isStatic())
    table->valueDims.assign(shape.getDims());
  for (auto [name, dtype] : {std::pair("key_dtype", &table->keyDType),
                             std::pair("value_dtype", &table->valueDType)})
    if (auto type = op->getAttrOfType<TypeAttr>(name); type && !table->size())
      *dtype = getStorageDType(type.getValue()).value_or(*dtype);
  return e.setResultValue(0, table);
}

template <LogicalResult (*Use)(Operation *, Evaluation &, Table &)>
static LogicalResult onTable(Operation *op, Evaluation &e) {
  std::shared_ptr<Table> table = e.getHandle<Table>(0);
  return table ? Use(op, e, *table) : failure();
}

static LogicalResult insert(Operation *, Evaluation &e, Table &table) {
  return table.insert(e.getLoc(), e.getTensor(1), e.getTensor(2));
}

static LogicalResult import(Operation *op, Evaluation &e, Table &table) {
  table.clear();
  return insert(op, e, table);
}

static LogicalResult remove(Operation *, Evaluation &e, Table &table) {
  table.remove(e.getTensor(1));
  return success();
}

static LogicalResult find(Operation *, Evaluation &e, Table &table) {
  return e.setResult(table.find(e.getLoc(), e.getTensor(1), e.getTensor(2)));
}

static LogicalResult getSize(Operation *, Evaluation &e, Table &table) {
  return e.setResult(Tensor::scalar(table.size()));
}

static LogicalResult exportAll(Operation *, Evaluation &e, Table &table) {
  return e.setResults(table.getContents());
}

/// The columns of a vocabulary file that are not among its fields.
constexpr int64_t kWholeLine = -2, kLineNumber = -1;

/// One column of a vocabulary file.
static MaybeTensor readColumn(Operation *op, Evaluation &e,
                              ArrayRef<StringRef> lines, int64_t column,
                              DType dtype) {
  SmallVector<StringRef> texts;
  SmallVector<int64_t> integers;
  SmallVector<double> floats;
  for (auto [number, line] : llvm::enumerate(lines)) {
    SmallVector<StringRef> fields;
    line.split(fields, getStringAttr(op, "delimiter", "\t"));
    if (column < kWholeLine || column >= int64_t(fields.size()))
      return e.emitError("finds no column ", column, " in line ", number + 1);
    StringRef text = column == kWholeLine ? line
                     : column == kLineNumber
                         ? intern(op, Twine(number + getIntAttr(op, "offset")))
                         : fields[column];
    if (dtype == DType::String)
      texts.push_back(intern(op, text));
    else if (isFloat(dtype) ? text.getAsDouble(floats.emplace_back())
                            : text.getAsInteger(10, integers.emplace_back()))
      return e.emitError("finds no number in line ", number + 1);
  }
  int64_t count = lines.size();
  return convert(e.getLoc(),
                 dtype == DType::String ? Tensor::get<StringRef>(count, texts)
                 : isFloat(dtype)       ? Tensor::get<double>(count, floats)
                                        : getVector(integers),
                 dtype);
}

static LogicalResult importTextFile(Operation *op, Evaluation &e,
                                    Table &table) {
  Tensor name = e.getTensor(1);
  if (name.getDType() != DType::String || name.getNumElements() != 1)
    return e.emitError("needs one file name");
  StringRef path = *name.getData<StringRef>();
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return e.emitError("cannot read '", path, "': ", file.getError().message());
  SmallVector<StringRef> lines;
  size_t limit = getIntAttr(op, "vocab_size", -1);
  for (llvm::line_iterator line(**file, /*SkipBlanks=*/false);
       !line.is_at_end() && lines.size() < limit; ++line)
    lines.push_back(*line);
  MaybeTensor keys =
      readColumn(op, e, lines, getIntAttr(op, "key_index"), table.keyDType);
  MaybeTensor values =
      readColumn(op, e, lines, getIntAttr(op, "value_index"), table.valueDType);
  if (failed(keys) || failed(values))
    return failure();
  return table.insert(e.getLoc(), *keys, *values);
}

static LogicalResult evaluateStringJoin(Operation *op, Evaluation &e) {
  SmallVector<Tensor> inputs = e.getTensors(op->getOperands());
  FailureOr<Shape> shape = Shape::scalar();
  for (const Tensor &input : inputs) {
    if (input.getDType() != DType::String)
      return e.emitError("needs strings");
    if (input.getRank() != 0 &&
        failed(shape = shape->getRank() == 0
                           ? input.getShape()
                           : mergeShapes(e.getLoc(), *shape, input.getShape())))
      return failure();
  }
  MaybeTensor result = Tensor::allocate(e.getLoc(), DType::String, shape);
  for (int64_t at = 0; succeeded(result) && at < shape->getNumElements();
       ++at) {
    SmallVector<StringRef> parts;
    for (const Tensor &input : inputs)
      parts.push_back(input.getData<StringRef>()[input.getRank() ? at : 0]);
    result->getMutableData<StringRef>()[at] =
        intern(op, llvm::join(parts, getStringAttr(op, "separator")));
  }
  return e.setResult(result);
}

void evaluation::addTables(Registrar add) {
  add({"HashTable", "HashTableV2", "MutableHashTableV2",
       "MutableHashTableOfTensorsV2", "MutableDenseHashTableV2"},
      makeTable);
  add({"InitializeTable", "InitializeTableV2", "LookupTableImportV2"},
      onTable<import>);
  add({"InitializeTableFromTextFile", "InitializeTableFromTextFileV2"},
      onTable<importTextFile>);
  add({"LookupTableExportV2"}, onTable<exportAll>);
  add({"LookupTableFind", "LookupTableFindV2"}, onTable<find>);
  add({"LookupTableInsertV2"}, onTable<insert>);
  add({"LookupTableRemoveV2"}, onTable<remove>);
  add({"LookupTableSize", "LookupTableSizeV2"}, onTable<getSize>);
  add({"StringJoin"}, evaluateStringJoin);
}
