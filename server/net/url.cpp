#include "server/net/url.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>

#include "server/usage_error.hpp"

namespace ballworld::server::net {

std::string Url::authority() const {
  const std::string name = host.contains(':') ? "[" + host + "]" : host;
  const bool implied = !port || *port == (scheme == "https" ? 443 : 80);
  return implied ? name : name + ":" + std::to_string(*port);
}

std::optional<Url> parse_url(std::string_view text) {
  const auto parsed = boost::urls::parse_uri(text.substr(0, text.find('?')));
  if (!parsed || parsed->encoded_host().empty() || parsed->has_userinfo()) {
    return std::nullopt;
  }
  Url url{boost::to_lower_copy(std::string(parsed->scheme())),
          boost::to_lower_copy(std::string(parsed->encoded_host_address())), std::nullopt,
          std::string(parsed->encoded_path())};
  if (parsed->has_port()) {
    url.port = parsed->port_number();
    if (url.port == 0 && parsed->port() != "0") {  // how Boost.URL reports an overflow
      return std::nullopt;
    }
  }
  return url;
}

Url parse_listen(const std::string& text) {
  const auto url = parse_url("http://" + (text.starts_with(':') ? "0.0.0.0" + text : text));
  if (!url || !url->port || !url->path.empty()) {
    throw UsageError("--listen must be HOST:PORT, such as 0.0.0.0:8080, not '" + text + "'");
  }
  return *url;
}

std::optional<Target> parse_target(std::string_view text) {
  const auto parsed = boost::urls::parse_origin_form(text);
  if (!parsed) {
    return std::nullopt;
  }
  Target target{parsed->path(), {}};
  for (const auto& parameter : parsed->encoded_params()) {
    boost::urls::encoding_opts form;
    form.space_as_plus = true;
    target.parameters[parameter.key.decode(form)] = parameter.value.decode(form);
  }
  return target;
}

}  // namespace ballworld::server::net
