#include "server/host/site.hpp"

#include "server/host/system.hpp"

namespace stackrun::host {
namespace {

web::Page load_installed_page() {
  const std::filesystem::path folder = program_path().parent_path().parent_path() / "share/stackrun/page";
  std::error_code unreadable;
  return std::filesystem::exists(folder / web::index_file_name, unreadable) ? web::load_page(folder)
                                                                            : web::Page();
}

}  // namespace

std::shared_ptr<const web::Site> load_site(const Options& options) {
  return std::make_shared<const web::Site>(
      web::Site{options.page_dir.empty() ? load_installed_page() : web::load_page(options.page_dir),
                options.tls, options.web_address});
}

}  // namespace stackrun::host
