//===- MlirText.cpp - Prepares MLIR text for the parser -------------------===//

#include "passes/driver/MlirText.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "passes/driver/Files.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::sluice;

static std::unique_ptr<llvm::MemoryBuffer>
normalize(std::unique_ptr<llvm::MemoryBuffer> file) {
  StringRef text = file->getBuffer();
  if (!text.consume_front("\xEF\xBB\xBF") && !text.contains('\r'))
    return file;
  SmallVector<StringRef> lines;
  text.split(lines, "\r\n");
  return llvm::MemoryBuffer::getMemBufferCopy(llvm::join(lines, "\n"),
                                              file->getBufferIdentifier());
}

/// The position after the string whose contents start at `position`.
static size_t skipString(StringRef text, size_t position) {
  while ((position = text.find('"', position)) != StringRef::npos) {
    size_t numBackslashes =
        position - text.take_front(position).rtrim('\\').size();
    ++position;
    if (numBackslashes % 2 == 0)
      break;
  }
  return position;
}

namespace {
struct Excess {
  const char *place;
  std::string message;
};
} // namespace

/// The first place in `text` that would exhaust the parser's stack or memory.
static std::optional<Excess> findExcess(StringRef text) {
  // The parser makes room for all the results before the one that is used.
  constexpr uint64_t maxResultNumber = 1 << 20;
  DenseMap<StringRef, unsigned> aliasDepths;
  // The alias that the current line defines, if any.
  StringRef defined;
  unsigned depth = 0, deepest = 0;
  for (size_t position = 0; position < text.size();) {
    const char *here = &text.data()[position++];
    unsigned reached = depth;
    switch (*here) {
    case '"':
      position = skipString(text, position);
      break;
    case '/':
      if (here[1] == '/')
        position = text.find('\n', position);
      break;
    case '-':
      // An arrow closes nothing.
      position += here[1] == '>';
      break;
    case '<':
      if (here[1] == '=')
        break;
      [[fallthrough]];
    case '(':
    case '[':
    case '{':
      reached = ++depth;
      break;
    case '>':
      if (here[1] == '=')
        break;
      [[fallthrough]];
    case ')':
    case ']':
    case '}':
      depth -= depth != 0;
      break;
    case '#':
    case '!': {
      StringRef rest = text.substr(position).drop_while([](char letter) {
        return llvm::isAlnum(letter) || letter == '_' || letter == '$';
      });
      StringRef name(here, rest.data() - here);
      position = rest.data() - text.data();
      if (uint64_t number = 0; *here == '#' &&
                               !name.drop_front().getAsInteger(10, number) &&
                               number > maxResultNumber)
        return Excess{here, "the number of a result is above the limit of " +
                                std::to_string(maxResultNumber)};
      if (depth == 0 && rest.ltrim(' ').starts_with("=")) {
        defined = name;
        reached = deepest = 0;
      } else {
        reached += aliasDepths.lookup(name);
      }
      break;
    }
    case '\n':
      if (depth == 0 && !defined.empty())
        aliasDepths[std::exchange(defined, {})] = deepest;
    }
    deepest = std::max(deepest, reached);
    if (reached > kMaxNesting)
      return Excess{here, "brackets nest deeper than the limit of " +
                              std::to_string(kMaxNesting)};
  }
  return std::nullopt;
}

std::unique_ptr<llvm::MemoryBuffer> sluice::readMlirFile(StringRef path) {
  std::unique_ptr<llvm::MemoryBuffer> file = readFile(path);
  if (!file || isBytecode(*file))
    return file;
  if (llvm::hasUTF16ByteOrderMark(
          {file->getBufferStart(), file->getBufferSize()})) {
    (void)reportFileError(path, "the text is UTF-16; save it as UTF-8");
    return nullptr;
  }
  file = normalize(std::move(file));
  std::optional<Excess> excess = findExcess(file->getBuffer());
  if (!excess)
    return file;

  // The line is not quoted: it may be as long as the file.
  llvm::SourceMgr sources;
  std::string name = file->getBufferIdentifier().str();
  sources.AddNewSourceBuffer(std::move(file), SMLoc());
  auto [line, column] =
      sources.getLineAndColumn(SMLoc::getFromPointer(excess->place));
  (void)reportFileError((name + ":" + Twine(line) + ":" + Twine(column)).str(),
                        excess->message);
  return nullptr;
}
