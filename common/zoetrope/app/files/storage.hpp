// Text that outlives the process or the page.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace zoetrope::app {

/// Each demo has its own, which its windows and tabs share. A key is made of letters and dashes.
///
/// Writing never fails here. A record that the disk or the browser refuses stays readable in this run, and is
/// tried again after an erase(). While there is one, the host asks before the user leaves.
class Storage {
 public:
  /// Where an earlier run left off.
  struct Bookmark {
    std::string text;
    bool is_of_tab = false;     ///< Of this place in a tab's history. Otherwise it is the last window's.
    bool is_inherited = false;  ///< That run has ended, and no other has gone on from it.
  };

  virtual ~Storage() = default;

  virtual std::vector<std::string> keys() = 0;

  /// These two may throw io::Error.
  virtual std::optional<std::string> read(const std::string& key, bool first_line_only) = 0;
  virtual std::optional<Bookmark> take_bookmark() = 0;

  /// The record `replaced`, unless that is empty, goes only once this one is stored.
  virtual void write(const std::string& key, const std::string& text, const std::string& replaced) = 0;
  virtual void erase(const std::string& key) = 0;
  virtual std::vector<std::string> refused() = 0;
  virtual void set_bookmark(const std::string& text) = 0;

  /// Changes when another window or tab may have written, and when a record is refused.
  unsigned revision = 0;
};

}  // namespace zoetrope::app
