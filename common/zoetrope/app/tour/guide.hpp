// A running tour. It has a session of its own, so the visitor's waits untouched with its settings and edits.
#pragma once

#include "zoetrope/app/loop/session.hpp"
#include "zoetrope/app/tour/tour.hpp"

namespace zoetrope::app {

class Guide {
 public:
  /// Starts at the step of this index. Throws UsageError if there is none.
  Guide(Session& visitor, const DemoFactory& make_demo, int index);

  Session& session() { return session_; }
  const Tour& tour() const { return tour_; }

  /// For a request to go, choose or slide.
  void steer(TourRequest request);

  /// Gives the demo the step's options. They wait for a running job, whose end may set them.
  void follow();

  /// The JSON that web/tour.js shows.
  std::string card(const Costs& costs);

 private:
  Tour tour_;
  Session session_;
};

}  // namespace zoetrope::app
