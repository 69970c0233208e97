//===- PassReport.cpp - A page that shows what each pass did --------------===//

#include "passes/inspection/PassReport.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/PrintPasses.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sluice;

static constexpr StringLiteral kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<style>
:root { color-scheme: light dark; font: 14px system-ui; }
body { max-width: 90em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 1.4em; overflow-wrap: anywhere; }
summary, .row { display: grid; grid-template-columns: 26em 6em 7em 1fr;
  gap: 1em; padding: .3em; border-top: 1px solid #8884; }
summary { cursor: pointer; }
summary:hover { background: #8882; }
summary .name::before { content: "\25b8  "; }
[open] summary .name::before { content: "\25be  "; }
.row { color: #888; }
.name { font-family: monospace; overflow-wrap: anywhere; }
.time { text-align: right; font-variant-numeric: tabular-nums; }
.bar { height: .8em; margin-top: .3em; background: #48c; }
summary ins, summary del { padding: 0 .3em; white-space: nowrap; }
ins { background: #2a43; text-decoration: none; }
del { background: #e443; text-decoration: none; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 12px; }
pre > * { display: block; padding-left: 4em; text-indent: -4em; }
pre > i { color: #888; }
</style>
)";

/// Drops the names of values: one new op renumbers all that follow it.
static std::string dropValueNames(StringRef text) {
  std::string result;
  while (!text.empty()) {
    auto [head, rest] = text.split('%');
    result += head;
    text = rest.drop_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  }
  return result;
}

static void writeElement(StringRef tag, const Twine &text, raw_ostream &os) {
  os << '<' << tag << '>';
  llvm::printHTMLEscaped(text.str(), os);
  os << "</" << tag << '>';
}

static void writeDiff(const PassRecord &record, raw_ostream &os) {
  constexpr size_t contextLines = 2;
  // One character for each line.
  std::string edits =
      llvm::doSystemDiff(dropValueNames(record.before),
                         dropValueNames(record.after), "-", "+", " ");
  os << "<pre>";
  if (edits.find_first_not_of("-+ ") != std::string::npos) {
    writeElement("i", edits, os);
    edits.clear();
  } else if (edits.find_first_of("-+") == std::string::npos) {
    writeElement("i", "Only operands changed.", os);
    edits.clear();
  }
  StringRef before = record.before, after = record.after, line;
  bool isSkipping = false;
  for (auto [index, edit] : llvm::enumerate(edits)) {
    if (edit != '+')
      std::tie(line, before) = before.split('\n');
    if (edit != '-')
      std::tie(line, after) = after.split('\n');
    StringRef nearby = StringRef(edits).slice(
        index - std::min(index, contextLines), index + contextLines + 1);
    bool isFar = nearby.trim().empty();
    StringRef tag = edit == '+' ? "ins" : edit == '-' ? "del" : "span";
    if (!isFar)
      writeElement(tag, Twine(edit) + line, os);
    else if (!isSkipping)
      writeElement("i", "...", os);
    isSkipping = isFar;
  }
  os << "</pre>";
}

/// The greatest changes come first.
static void writeOpChanges(const PassRecord &record, raw_ostream &os) {
  SmallVector<std::tuple<int64_t, StringRef, int64_t>> changes;
  for (const auto &entry : record.opChanges)
    if (entry.second)
      changes.emplace_back(-std::abs(entry.second), entry.first(),
                           entry.second);
  llvm::sort(changes);
  for (auto [order, name, change] : changes) {
    writeElement(change > 0 ? "ins" : "del",
                 (change > 0 ? "+" : "") + Twine(change) + " " + name, os);
    os << ' ';
  }
}

void sluice::writePassReport(const PassRecords &records, StringRef title,
                             raw_ostream &os) {
  double total = 0;
  for (const PassRecord &record : records)
    total += record.depth ? 0 : record.time.count();
  os << kHead;
  writeElement("title", title, os);
  writeElement("h1", title, os);
  os << llvm::formatv("<p>{0} passes took {1:f1} ms. Open one that changed the "
                      "IR to see how.</p>\n",
                      records.size(), total);
  for (const PassRecord &record : records) {
    bool hasChanged = !record.before.empty();
    os << (hasChanged ? "<details><summary>" : "<div class=row>")
       << "<span class=name style='padding-left:" << record.depth << "em'>";
    llvm::printHTMLEscaped(record.name, os);
    os << llvm::formatv("</span><span class=time>{0:f2} ms</span>"
                        "<span class=bar style='width:{1:p0}'></span><span>",
                        record.time.count(), record.time.count() / total);
    if (record.hasFailed)
      os << "<b>failed</b> ";
    writeOpChanges(record, os);
    os << "</span>";
    if (!hasChanged) {
      os << "</div>\n";
      continue;
    }
    os << "</summary>";
    writeDiff(record, os);
    os << "</details>\n";
  }
}
