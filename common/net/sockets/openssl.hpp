// Ownership and errors for OpenSSL's C interface. Only this folder's .cpp files include it.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "common/net/sockets/credentials.hpp"

namespace stackrun::net {

struct OpenSslFree {
  void operator()(BIO* owned) const { BIO_free(owned); }
  void operator()(BIO_METHOD* owned) const { BIO_meth_free(owned); }
  void operator()(ECDSA_SIG* owned) const { ECDSA_SIG_free(owned); }
  void operator()(EVP_MD_CTX* owned) const { EVP_MD_CTX_free(owned); }
  void operator()(EVP_PKEY* owned) const { EVP_PKEY_free(owned); }
  void operator()(EVP_PKEY_CTX* owned) const { EVP_PKEY_CTX_free(owned); }
  void operator()(SSL* owned) const { SSL_free(owned); }
  void operator()(X509* owned) const { X509_free(owned); }
  void operator()(X509_EXTENSION* owned) const { X509_EXTENSION_free(owned); }
  void operator()(X509_NAME* owned) const { X509_NAME_free(owned); }
  void operator()(X509_PUBKEY* owned) const { X509_PUBKEY_free(owned); }
  void operator()(X509_STORE* owned) const { X509_STORE_free(owned); }
  void operator()(X509_STORE_CTX* owned) const { X509_STORE_CTX_free(owned); }
};

template <class T>
using Owned = std::unique_ptr<T, OpenSslFree>;

/// The first cause in this thread's queue of errors, which it empties.
inline std::string take_openssl_error() {
  const char* const reason = ERR_reason_error_string(ERR_get_error());
  ERR_clear_error();
  return reason == nullptr ? "no reason given" : reason;
}

inline void require_openssl(bool succeeded) {
  if (!succeeded) throw std::runtime_error("TLS cannot be set up (" + take_openssl_error() + ").");
}

struct Credentials::Keys {
  Owned<EVP_PKEY> key;
  std::vector<Owned<X509>> chain;  ///< The key's own certificate comes first.
};

/// SHA-256 of the SubjectPublicKeyInfo, in lower-case hexadecimal.
std::string fingerprint_of(const X509_PUBKEY& key);
std::string fingerprint_of(const X509& certificate);

}  // namespace stackrun::net
