//===- Graphviz.cpp - Draws a module for Graphviz -------------------------===//

#include "passes/inspection/Graphviz.h"
#include "dialects/tf_executor/ir/ExecutorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::sluice;

/// A string of DOT that shows `lines` as they are.
static std::string quote(ArrayRef<std::string> lines) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (char c : llvm::join(lines, "\n")) {
    if (c == '\n')
      os << "\\n";
    else if (c == '"' || c == '\\')
      os << '\\' << c;
    else if (c == '&') // Graphviz expands entities in every label.
      os << "&amp;";
    else
      os << (c >= 0 && c < ' ' ? ' ' : c);
  }
  return '"' + text + '"';
}

/// "1x3xf32" for a tensor.
static std::string describe(Type type) {
  std::string text;
  llvm::raw_string_ostream(text) << type;
  StringRef shape = text;
  if (shape.consume_front("tensor<"))
    shape.consume_back(">");
  constexpr size_t maxLength = 48;
  return shape.size() > maxLength ? (shape.take_front(maxLength) + "...").str()
                                  : shape.str();
}

/// An island around one op stands for that op.
static Operation *unwrap(Operation *op) {
  auto island = dyn_cast<tf_executor::IslandOp>(op);
  return island && island.WrapsSingleOp() ? &island.getBody().front().front()
                                          : op;
}

static bool isConstant(Value value) {
  Operation *op = value.getDefiningOp();
  return op && !isa<tf_executor::ControlType>(value.getType()) &&
         unwrap(op)->hasTrait<OpTrait::ConstantLike>();
}

namespace {
class GraphvizWriter {
public:
  explicit GraphvizWriter(raw_ostream &os) : os(os) {}
  void write(ModuleOp module);

private:
  void writeOp(Operation *op);
  void writeCluster(Operation *op);
  void writeNode(Operation *op);
  unsigned getId(const void *key) {
    return ids.try_emplace(key, ids.size()).first->second;
  }
  void addEdge(Value value, unsigned user);

  raw_ostream &os;
  DenseMap<const void *, unsigned> ids;
  /// Edges come last: one within a cluster would pull its source into it.
  std::string edges;
};
} // namespace

void GraphvizWriter::addEdge(Value value, unsigned user) {
  Operation *source = value.getDefiningOp();
  llvm::raw_string_ostream edge(edges);
  edge << 'n' << getId(source ? source : value.getAsOpaquePointer()) << " -> n"
       << user;
  if (isa<tf_executor::ControlType>(value.getType()))
    edge << " [style=dashed]\n";
  else
    edge << " [label=" << quote(" " + describe(value.getType())) << "]\n";
}

void GraphvizWriter::writeNode(Operation *op) {
  Operation *shown = unwrap(op);
  StringRef name = shown->getName().getStringRef();
  SmallVector<std::string> lines = {name.str()};
  if (auto symbol = dyn_cast<SymbolOpInterface>(shown))
    lines.push_back(("@" + symbol.getName()).str());
  for (NamedAttribute attribute : shown->getAttrs())
    if (auto callee = dyn_cast<FlatSymbolRefAttr>(attribute.getValue()))
      lines.push_back(("@" + callee.getValue()).str());

  unsigned id = getId(op);
  SmallVector<Value> operands = shown->getOperands();
  if (shown != op)
    llvm::append_range(operands, op->getOperands());
  for (Value operand : operands) {
    if (!isConstant(operand))
      addEdge(operand, id);
    else if (!isa<NoneType>(operand.getType()))
      lines.push_back("const " + describe(operand.getType()));
  }
  // Ops of one kind share a color of the scheme's twelve.
  os << 'n' << id << " [label=" << quote(lines)
     << " fillcolor=" << llvm::xxh3_64bits(name) % 12 + 1 << "]\n";
}

void GraphvizWriter::writeCluster(Operation *op) {
  auto symbol = dyn_cast<SymbolOpInterface>(op);
  os << "subgraph cluster" << getId(op) << " {\nlabel="
     << quote((symbol ? "@" + symbol.getName()
                      : Twine(op->getName().getStringRef()))
                  .str())
     << '\n';
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      for (BlockArgument argument : block.getArguments())
        if (!argument.use_empty())
          os << 'n' << getId(argument.getAsOpaquePointer()) << " [label=\"arg"
             << argument.getArgNumber() << "\" shape=oval style=solid]\n";
      for (Operation &nested : block)
        writeOp(&nested);
      // What a region yields flows out through its op.
      if (op->getNumResults() && block.mightHaveTerminator())
        llvm::raw_string_ostream(edges)
            << 'n' << getId(&block.back()) << " -> n" << getId(op) << '\n';
    }
  }
  if (op->getNumOperands() || op->getNumResults())
    writeNode(op);
  os << "}\n";
}

void GraphvizWriter::writeOp(Operation *op) {
  if (unwrap(op) == op && op->getNumRegions())
    writeCluster(op);
  else if (op->getNumResults() == 0 ||
           !llvm::all_of(op->getResults(), [&](Value result) {
             return isConstant(result) ||
                    (result.use_empty() && isConstant(op->getResult(0)));
           }))
    writeNode(op);
}

void GraphvizWriter::write(ModuleOp module) {
  os << "digraph {\n"
        "graph [fontname=sans labeljust=l color=gray ranksep=0.25]\n"
        "node [fontname=sans fontsize=11 shape=box style=\"rounded,filled\" "
        "colorscheme=set312]\n"
        "edge [fontname=sans fontsize=9 arrowsize=0.7]\n";
  // The rest of a module, such as global tensors, has no dataflow.
  for (Operation &op : *module.getBody())
    if (op.getNumRegions() || !isa<SymbolOpInterface>(op))
      writeOp(&op);
  os << edges << "}\n";
}

void sluice::writeGraphviz(ModuleOp module, raw_ostream &os) {
  GraphvizWriter(os).write(module);
}
