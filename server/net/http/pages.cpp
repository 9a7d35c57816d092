#include "server/net/http/pages.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/split.hpp>

#include <algorithm>
#include <string>
#include <vector>

#include "server/net/assets.hpp"

namespace ballworld::server::net {
namespace {

const Asset* find_asset(std::string_view path) {
  const auto assets = embedded_assets();
  const auto found = std::ranges::find(assets, path, &Asset::path);
  return found == assets.end() ? nullptr : &*found;
}

bool accepts_coding(std::string_view header, const std::string& coding) {
  std::vector<std::string> offers;
  boost::split(offers, boost::erase_all_copy(std::string(header), " "), boost::is_any_of(","));
  const std::string weighted = coding + ";q=";
  return std::ranges::any_of(offers, [&](const std::string& offer) {
    return offer == coding || (offer.starts_with(weighted) &&
                               offer.find_first_not_of("0.", weighted.size()) != std::string::npos);
  });
}

}  // namespace

std::optional<Response> serve_page(std::string_view path, const Request& request,
                                   const Site& site) {
  const Asset* asset = find_asset(path);
  if (asset == nullptr) {
    // A page's links are relative, so that they work under a sub-path; a final slash breaks them.
    const Asset* meant =
        path.ends_with('/') ? find_asset(path.substr(0, path.size() - 1)) : nullptr;
    if (meant == nullptr) {
      return std::nullopt;
    }
    const std::string query = request.target.substr(std::min(path.size(), request.target.size()));
    return Response{.status = 308,
                    .headers = {{"Location", ".." + std::string(meant->path) + query}}};
  }

  Response response{.embedded_body = asset->plain};
  response.headers = {
      {"ETag", "W/\"" + std::string(asset->digest) + "\""},
      {"Cache-Control", path.starts_with("/assets/") ? "max-age=31536000, immutable" : "no-cache"},
      {"Vary", "Accept-Encoding"},
      {"Content-Security-Policy", site.content_security_policy()},
      {"Referrer-Policy", "same-origin"},
  };
  if (request.header("If-None-Match").contains(asset->digest)) {
    response.status = 304;
    response.embedded_body = {};
    return response;
  }
  response.headers.emplace_back("Content-Type", asset->content_type);
  for (const auto& [coding, bytes] : {std::pair{"br", asset->brotli}, {"gzip", asset->gzip}}) {
    if (!bytes.empty() && accepts_coding(request.header("Accept-Encoding"), coding)) {
      response.headers.emplace_back("Content-Encoding", coding);
      response.embedded_body = bytes;
      break;
    }
  }
  return response;
}

}  // namespace ballworld::server::net
