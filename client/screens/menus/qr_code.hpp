// A text as a QR code, for a phone's camera.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

class QrCode {
 public:
  static constexpr std::size_t max_bytes = 2953;

  explicit QrCode(std::string text);

  const std::string& text() const { return text_; }
  /// In the middle of the area, as large as whole pixels allow, and with the white border that scanners need.
  void draw(Canvas& canvas, const Rect& area) const;

 private:
  std::string text_;
  int side_ = 0;                 ///< In modules, with the border.
  std::vector<Rect> dark_runs_;  ///< In modules.
};

/// Fills the window with the code until anything is pressed.
void open_qr_code(ScreenContext& context, const QrCode& code);

}  // namespace stackrun::screens
