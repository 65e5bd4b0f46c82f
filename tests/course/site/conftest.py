import shutil

import pytest
from course.site.visitor import Visitor, serving
from lab import SCHOOL


@pytest.fixture
def own_site(site, tmp_path):
    return shutil.copytree(site, tmp_path / "class 7" / "course")


@pytest.fixture
def arrive(browser, own_site):
    """Each call is a learner at another computer."""
    visitors = []
    with serving(own_site, SCHOOL) as (url, _):

        def visit(at=None, **computer):
            visitors.append(Visitor(browser, url, **computer))
            visitors[-1].context.add_init_script("delete AbortSignal.any")  # as on an old tablet
            visitors[-1].arrive(at)
            return visitors[-1]

        yield visit
        for visitor in visitors:
            visitor.context.close()
            assert visitor.hosts_asked == {SCHOOL}
