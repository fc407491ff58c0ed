def test_clicking_a_bad_certificate_splits_the_labs(visitor):
    assert visitor.open("certificates").readout("distinct-outputs") == "1"
    visitor.drag(visitor.point_in("certificates", 2.5 / 8, 0.5))
    assert visitor.slider("certificate").input_value() == "2"
    assert visitor.readout("distinct-outputs") == "2"
    assert visitor.act("own").number("distinct-outputs") >= 8


def test_a_click_on_a_crossed_bin_picks_a_bad_certificate(visitor):
    visitor.open("certificates?delta=0.001")
    story = visitor.panel("certificates").locator("[data-plot]").get_attribute("aria-label")
    bad = int(story.split()[-1].rstrip("."))
    visitor.drag(visitor.point_in("certificates", (bad // 32 + 0.5) / 64, 0.5))
    assert "is bad" in visitor.verdict


def test_the_pictures_are_large_in_present(new_visitor):
    visitor = new_visitor(viewport={"width": 1024, "height": 768}).open("certificates?present=1")
    box = visitor.panel("around").locator("[data-plot]").bounding_box()
    assert min(box["width"], box["height"]) >= 0.62 * 768
