/** How the languages' libraries say that a connection could not be made. */
export const networkErrors = {
  unreachable:
    /[Nn]etwork is unreachable|Temporary failure in name resolution|Name or service not known|nodename nor servname|Could not resolve host|no such host|dial (tcp|udp)\b.*(lookup|permission denied|not permitted)|failed to lookup address|\b(EAI_AGAIN|ENOTFOUND|ENETUNREACH|UnknownHostException)\b|(connect|listen) (EACCES|EPERM)|(urlopen error|new connection:|SocketException:|socket\b.*(?:\n.*)?Error:) (\[Errno \d+\] )?(Permission denied|Operation not permitted)|sandbox does not allow (connect|listen|lookup)/,
  refused: /[Cc]onnection refused|\bECONNREFUSED\b|\bConnectException\b|TypeError: fetch failed/,
  /** Matches code that starts a server. */
  server:
    /\b\w*(HTTP|TCP|Http)Server\b|\.listen\(|\bhttptest\.|\bTcpListener\b|\bServerSocket\b|\bnet\.Listen\(/,
};
