// Text that outlives the process or the page.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace zoetrope::app {

/// Each demo has its own, which its windows and tabs share. A key is made of letters and dashes.
class Storage {
 public:
  /// A page keeps this key with its place in the tab's history: a reload finds it, and a link finds it empty.
  static constexpr const char* bookmark = "bookmark";

  virtual ~Storage() = default;

  virtual std::vector<std::string> keys() = 0;
  virtual std::optional<std::string> read(const std::string& key) = 0;

  /// Throws io::Error.
  virtual void write(const std::string& key, const std::string& text) = 0;
  virtual void erase(const std::string& key) = 0;

  /// Changes when another window or tab may have written.
  unsigned revision = 0;
};

}  // namespace zoetrope::app
