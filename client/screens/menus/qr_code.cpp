#include "client/screens/menus/qr_code.hpp"

#include <cmath>

#include <qrencode.h>

#include "client/screens/page.hpp"

namespace stackrun::screens {
namespace {

constexpr int border_modules = 4;

class QrCodeScreen final : public Screen {
 public:
  QrCodeScreen(ScreenContext& context, QrCode code)
      : Screen(context, "qr code", Layer::dialog), code_(std::move(code)) {}

  void menu(Ui& ui) override {
    Canvas& canvas = ui.canvas();
    canvas.fill(context.area, palette::night);
    const float side = std::min(context.area.width, context.area.height - row_height);
    Rect area = centred(context.area, {context.area.width, side + row_height});
    label(canvas, cut_bottom(area, row_height, 0), code_.text(),
          bold_style(type_size::body, Align::centre, palette::gold));
    code_.draw(canvas, area.grown(-gap));
    if (ui.add_control("Close", context.area).activated || take_back(ui)) close();
  }

 private:
  QrCode code_;
};

}  // namespace

QrCode::QrCode(std::string text) : text_(std::move(text)) {
  // A screen has no stains, and less correction makes larger modules.
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(
      QRcode_encodeString8bit(text_.c_str(), 0, QR_ECLEVEL_L), QRcode_free);
  // Only a text of thousands of bytes has no code.
  const int modules = code ? code->width : 0;
  const auto is_dark = [&](int x, int y) { return x >= 0 && (code->data[y * modules + x] & 1) != 0; };
  side_ = modules + 2 * border_modules;
  for (int y = 0; y < modules; ++y) {
    for (int x = 0; x < modules; ++x) {
      if (!is_dark(x, y)) continue;
      if (!is_dark(x - 1, y)) dark_runs_.emplace_back(x + border_modules, y + border_modules, 0, 1);
      ++dark_runs_.back().width;
    }
  }
}

void QrCode::draw(Canvas& canvas, const Rect& area) const {
  const auto side = static_cast<float>(side_);
  const float pixel = 1 / canvas.pixels_per_unit();
  const float pitch = std::max(1.0F, std::floor(std::min(area.width, area.height) / side / pixel)) * pixel;
  const Vec2 corner_px = canvas.to_window(area.centre() - Vec2{side, side} * (pitch / 2));
  const Vec2 corner = canvas.from_window({std::round(corner_px.x), std::round(corner_px.y)});
  canvas.fill({corner, Vec2{side, side} * pitch}, platform::white);
  for (const Rect& run : dark_runs_)
    canvas.fill({corner + run.origin() * pitch, run.size() * pitch}, palette::night);
}

void open_qr_code(ScreenContext& context, const QrCode& code) { context.open<QrCodeScreen>(code); }

}  // namespace stackrun::screens
