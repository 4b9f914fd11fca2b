#include "common/net/sockets/certificate_problems.hpp"

#include <iomanip>
#include <sstream>

#include "common/net/sockets/openssl.hpp"

namespace stackrun::net {
namespace {

constexpr std::time_t expiry_notice_seconds = std::time_t{14} * 24 * 60 * 60;

std::string date_of(const ASN1_TIME* time) {
  std::tm fields{};
  ASN1_TIME_to_tm(time, &fields);
  std::ostringstream out;
  out << std::put_time(&fields, "%Y-%m-%d %H:%M UTC");
  return out.str();
}

bool is_for_host(X509* certificate, const std::string& host) {
  constexpr int not_an_ip_address = -2;
  const int by_address = X509_check_ip_asc(certificate, host.c_str(), 0);
  if (by_address != not_an_ip_address) return by_address == 1;
  return X509_check_host(certificate, host.data(), host.size(), 0, nullptr) == 1;
}

}  // namespace

std::vector<std::string> certificate_problems(const Credentials& credentials, const std::string& host,
                                              std::time_t now) {
  X509* const certificate = credentials.keys().chain.front().get();
  const ASN1_TIME* const start = X509_get0_notBefore(certificate);
  const ASN1_TIME* const end = X509_get0_notAfter(certificate);
  std::vector<std::string> problems;
  if (ASN1_TIME_cmp_time_t(start, now) > 0) {
    problems.push_back("is not valid until " + date_of(start) + "; check this machine's clock");
  } else if (ASN1_TIME_cmp_time_t(end, now) < 0) {
    problems.push_back("expired on " + date_of(end) + "; renew it");
  } else if (ASN1_TIME_cmp_time_t(end, now + expiry_notice_seconds) < 0) {
    problems.push_back("expires on " + date_of(end) + "; renew it");
  }
  if (!host.empty() && !is_for_host(certificate, host)) problems.push_back("is not for " + host);
  ERR_clear_error();
  return problems;
}

}  // namespace stackrun::net
