#include "tools/sim/soak/ledger.hpp"

#include "common/wire/frame.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::sim {

template <class Visit>
void Ledger::show_audits(Visit visit) {
  if (!failure_.empty()) return;
  try {
    for (Audit* audit : audits_) visit(*audit);
  } catch (const std::exception& error) {
    failure_ = error.what();
  }
}

class Ledger::Tap final : public net::Link {
 public:
  Tap(Ledger& ledger, std::unique_ptr<net::Link> link) : ledger_(ledger), link_(std::move(link)) {
    view_.identity = link_->identity();
    view_.address = link_->address();
  }
  ~Tap() override {
    ledger_.show_audits([&](Audit& audit) { audit.note_closed(view_, ledger_.clock_()); });
  }

  std::size_t read(std::span<char> into) override {
    const std::size_t count = link_->read(into);
    if (count > 0) pass<pb::ClientMessage>(unparsed_read_.append(into.data(), count));
    return count;
  }
  std::size_t write(std::string_view bytes) override {
    const std::size_t count = link_->write(bytes);
    pass<pb::ServerMessage>(unparsed_written_.append(bytes.substr(0, count)));
    return count;
  }
  const std::string& failure() const override { return link_->failure(); }
  std::string address() const override { return link_->address(); }
  std::string identity() const override { return link_->identity(); }
  bool set_when_ready(net::ReadyFlag& ready_flag) override { return link_->set_when_ready(ready_flag); }

 private:
  template <class Message>
  void pass(std::string& unparsed) {
    const net::Time now = ledger_.clock_();
    std::string_view rest = unparsed;
    for (Message message; wire::take_frame(rest, wire::max_server_frame_bytes, message);) {
      view_.follow(message, now);
      ledger_.show_audits([&](Audit& audit) { audit.note(view_, message, now); });
      view_.forget_ended(message);
    }
    unparsed.erase(0, unparsed.size() - rest.size());
  }

  Ledger& ledger_;
  std::unique_ptr<net::Link> link_;
  ConnectionView view_;
  std::string unparsed_read_;
  std::string unparsed_written_;
};

std::unique_ptr<net::Link> Ledger::tap(std::unique_ptr<net::Link> link) {
  return std::make_unique<Tap>(*this, std::move(link));
}

void Ledger::check() {
  show_audits([now = clock_()](Audit& audit) { audit.check(now); });
  if (!failure_.empty()) throw InvariantViolation(failure_);
}

void Ledger::check_at_end() {
  show_audits([](Audit& audit) { audit.check_at_end(); });
  check();
}

}  // namespace stackrun::sim
