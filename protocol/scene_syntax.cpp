#include "protocol/scene_syntax.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

namespace ballworld::protocol {
namespace {

constexpr std::size_t kMaxSceneDepth = 16;
constexpr std::size_t kMaxShownKeyBytes = 40;

// The library's message without its codes, and without the bytes that it quotes.
std::string plain_syntax_cause(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  if (dash == std::string_view::npos) {
    return "a number is too large";
  }
  message.remove_prefix(dash + 3);
  if (message.starts_with("invalid string: ill-formed UTF-8")) {
    return "the text is not UTF-8; save the file as UTF-8";
  }
  if (message.starts_with("invalid literal")) {
    return "unexpected text; JSON takes plain numbers, true, false, and words in straight "
           "\"quotes\"";
  }
  return std::string(message.substr(0, message.find("; last read")));
}

// Reading into a tree would let the last of two equal keys win in silence, and nest without limit.
class SceneSyntax final : public nlohmann::json::json_sax_t {
 public:
  explicit SceneSyntax(std::string_view text) : text_(text) {}

  [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }

  bool null() override { return count_value(); }
  bool boolean(bool /*value*/) override { return count_value(); }
  bool number_integer(number_integer_t /*value*/) override { return count_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return count_value();
  }
  bool string(string_t& /*value*/) override { return count_value(); }
  bool binary(binary_t& /*value*/) override { return count_value(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    levels_.back().key = name;
    return levels_.back().keys.insert(name).second || refuse_here("is given twice");
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view before = text_.substr(0, position - 1);
    const auto line =
        1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    const std::size_t previous = before.find_last_not_of(" \t\r\n");
    const bool closes = text_.substr(before.size()).find_first_of("]}") == 0;
    const bool stray_comma =
        closes && previous != std::string_view::npos && before[previous] == ',';
    fault_ = Error{ErrorCode::bad_request,
                   "line " + std::to_string(line) + ": " +
                       (stray_comma ? "JSON allows no comma before a closing bracket"
                                    : plain_syntax_cause(error.what()))};
    return false;
  }

 private:
  struct Level {
    std::set<std::string> keys;  // empty in a list
    std::string key;
    std::size_t values = 0;
  };

  bool count_value() {
    if (!levels_.empty()) {
      ++levels_.back().values;
    }
    return true;
  }

  bool enter() {
    count_value();
    if (levels_.size() == kMaxSceneDepth) {
      return refuse_here("is nested more than " + std::to_string(kMaxSceneDepth) + " deep");
    }
    levels_.emplace_back();
    return true;
  }

  bool leave() {
    levels_.pop_back();
    return true;
  }

  bool refuse_here(const std::string& why) {
    std::string path;
    for (const Level& level : levels_) {
      if (level.keys.empty()) {
        path += "[" + std::to_string(level.values - 1) + "]";
      } else {
        path = scene_key_path(path, level.key);
      }
    }
    fault_ = Error{ErrorCode::bad_request, path + ": " + why, path};
    return false;
  }

  std::string_view text_;
  std::vector<Level> levels_;
  std::optional<Error> fault_;
};

}  // namespace

std::string scene_key_path(const std::string& parent, std::string_view key) {
  const std::string quoted = nlohmann::json(key.substr(0, kMaxShownKeyBytes))
                                 .dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore);
  return (parent.empty() ? "" : parent + ".") + quoted.substr(1, quoted.size() - 2);
}

std::optional<Error> find_scene_syntax_fault(std::string_view text) {
  // The parser would take a zero byte for the end of the file.
  if (text.contains('\0')) {
    return Error{ErrorCode::bad_request, "the text is not UTF-8; save the file as UTF-8"};
  }
  SceneSyntax syntax(text);
  nlohmann::json::sax_parse(text, &syntax, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return syntax.fault();
}

}  // namespace ballworld::protocol
