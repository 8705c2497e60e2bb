import { BlockList } from 'node:net';

const PRIVATE = new BlockList();
const RANGES = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16
  198.18.0.0/15 224.0.0.0/3 2001::/32 2002::/16`;
for (const range of RANGES.split(/\s+/)) {
  const [address = '', bits] = range.split('/');
  PRIVATE.addSubnet(address, Number(bits), address.includes(':') ? 'ipv6' : 'ipv4');
}

/** Of IPv6, only global unicast counts, without the ranges that wrap an IPv4 address. */
export function isPublicAddress(address: string): boolean {
  return address.includes(':')
    ? /^[23][\da-f]{3}:/i.test(address) && !PRIVATE.check(address, 'ipv6')
    : !PRIVATE.check(address, 'ipv4');
}
