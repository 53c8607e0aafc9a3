#include "zoetrope/app/shell.hpp"

#include <algorithm>
#include <cstdio>

namespace zoetrope::app {

void Shell::start(Job job) {
  if (acting_ != nullptr) {
    messages_.warnings.clear();
    retry_ = *acting_;
  }
  job_ = std::move(job);
}

void Shell::notify(std::string message) {
  constexpr float letters_per_s = 15;
  std::fprintf(stderr, "%s\n", message.c_str());
  messages_.notice_left_s = 3 + static_cast<float>(message.size()) / letters_per_s;
  messages_.notice = std::move(message);
}

void Shell::warn(const io::Warnings& warnings) {
  for (const std::string& warning : warnings) {
    if (std::find(messages_.warnings.begin(), messages_.warnings.end(), warning) != messages_.warnings.end())
      continue;
    std::fprintf(stderr, "warning: %s\n", warning.c_str());
    messages_.warnings.push_back(warning);
  }
}

}  // namespace zoetrope::app
