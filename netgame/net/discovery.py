"""Announcing tables over mDNS, and finding them. Joining by address never depends on this."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from ipaddress import ip_address, ip_interface
from typing import TYPE_CHECKING, Any

from netgame.net.address import Address
from netgame.switches import is_set
from protocol.text import clean_name, inert

if TYPE_CHECKING:
    from zeroconf import ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

_SERVICE = "_netgame._tcp.local."
_CHECK_S = 1.0
_ANSWER_MS = 3000
_MOST_TABLES = 50


@dataclass(frozen=True, slots=True)
class Advert:
    id: str
    game: str
    host: str
    seats_free: int
    locked: bool
    addresses: tuple[str, ...]
    port: int

    @property
    def address(self) -> Address:
        """The first of its addresses that is on a network of this computer's, or else the first."""
        import ifaddr

        own = [
            ip_interface((ip.ip, ip.network_prefix)).network
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
        ]
        nearby = (a for a in self.addresses if any(ip_address(a) in network for network in own))
        return Address(next(nearby, self.addresses[0]), self.port)

    @property
    def command(self) -> str:
        options = " --password" * self.locked + " --watch" * (not self.seats_free)
        return f"netgame join {self.address.shortest}{options}"

    def __str__(self) -> str:
        seats = {0: "full", 1: "1 seat free"}.get(self.seats_free, f"{self.seats_free} seats free")
        return f"{self.game} with {self.host}: {seats}, {'password' if self.locked else 'open'}"


def is_allowed() -> bool:
    return not is_set("NETGAME_NO_MDNS")


async def announce(current: Callable[[], Advert], bound_to: str | None) -> None:
    """Keep a table in the LAN's list until cancelled, following its seats and its addresses."""
    while True:
        advert = current()
        async with _multicast(bound_to, wanted=bool(advert.addresses)) as mdns:
            told = None
            while (latest := current()).addresses == advert.addresses:
                if mdns and latest != told:
                    # An update announces at once, where registering would first probe for a
                    # second in case of a clash, which random ids make needless.
                    await mdns.async_update_service(_service_info(latest))
                    told = latest
                await asyncio.sleep(_CHECK_S)


@asynccontextmanager
async def browse(changed: Callable[[], object]) -> AsyncIterator[dict[str, Advert]]:
    """The tables on the LAN, kept up to date. It stays empty where multicast is blocked."""
    found: dict[str, Advert] = {}
    async with _multicast(None) as mdns:
        if mdns is None:
            yield found
            return
        from zeroconf import ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo

        names: asyncio.Queue[tuple[str, bool]] = asyncio.Queue()

        def on_change(name: str, state_change: ServiceStateChange, **_: Any) -> None:
            names.put_nowait((name, state_change is not ServiceStateChange.Removed))

        async def look_up() -> None:
            while True:
                name, is_there = await names.get()
                info = AsyncServiceInfo(_SERVICE, name)
                answered = is_there and await info.async_request(mdns.zeroconf, _ANSWER_MS)
                found.pop(name, None)
                if answered and len(found) < _MOST_TABLES and (advert := _read(info)):
                    found[name] = advert
                changed()

        browser = AsyncServiceBrowser(mdns.zeroconf, _SERVICE, handlers=[on_change])
        looking = asyncio.create_task(look_up())
        try:
            yield found
        finally:
            looking.cancel()
            await asyncio.wait([looking])
            await browser.async_cancel()


async def look_around(seconds: float, table_id: str | None = None) -> list[Advert]:
    """The tables that answer in the time; or just the one with this id, as soon as it does."""
    changed = asyncio.Event()
    async with browse(changed.set) as found:

        def wanted() -> list[Advert]:
            return [advert for advert in found.values() if table_id in (None, advert.id)]

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds if is_allowed() else 0):
                while not (table_id and wanted()):
                    await changed.wait()
                    changed.clear()
        return wanted()


@asynccontextmanager
async def _multicast(
    bound_to: str | None, wanted: bool = True
) -> AsyncIterator["AsyncZeroconf | None"]:
    mdns = None
    if wanted and is_allowed():
        await asyncio.to_thread(import_module, "zeroconf.asyncio")  # Slow enough to be felt.
        from zeroconf import InterfaceChoice
        from zeroconf.asyncio import AsyncZeroconf

        with suppress(OSError, RuntimeError):  # No interface, or none that may multicast.
            mdns = AsyncZeroconf([bound_to] if bound_to else InterfaceChoice.All)
    try:
        yield mdns
    finally:
        if mdns:
            await mdns.async_close()


def _service_info(advert: Advert) -> "ServiceInfo":
    from zeroconf import ServiceInfo

    return ServiceInfo(
        _SERVICE,
        f"{advert.id}.{_SERVICE}",
        port=advert.port,
        server=f"netgame-{advert.id}.local.",
        parsed_addresses=list(advert.addresses),
        properties={
            "game": advert.game,
            "host": advert.host,
            "free": str(advert.seats_free),
            "locked": str(int(advert.locked)),
            "first": advert.addresses[0],
        },
    )


def _read(info: "ServiceInfo") -> Advert | None:
    """Anyone on the LAN can announce anything."""
    said = {key: inert(value or "") for key, value in info.decoded_properties.items()}
    addresses: Sequence[str] = [a for a in info.parsed_addresses() if not ip_address(a).is_loopback]
    free = said.get("free", "")
    if not (addresses and info.port and free.isascii() and free.isdigit() and len(free) < 3):
        return None
    return Advert(
        id=inert(info.name.partition(".")[0]),
        game=clean_name(said.get("game", "")),
        host=clean_name(said.get("host", "")),
        seats_free=int(free),
        locked=said.get("locked") == "1",
        addresses=tuple(sorted(addresses, key=lambda address: address != said.get("first"))),
        port=info.port,
    )
