from concurrent.futures import ThreadPoolExecutor

from cutsheet.pictures.convert import convert


def test_two_threads_can_convert_drawings_at_once():
    def disc(radius):
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60"><circle r="{radius}"/></svg>'
        return convert(svg.encode(), 9, 9, rasterize=False)

    alone = list(map(disc, range(1, 60)))
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(disc, range(1, 60))) == alone
