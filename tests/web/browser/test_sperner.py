def test_paint_break_the_rule_mend_it_and_find_the_witness(new_visitor):
    visitor = new_visitor().open("sperner?coloring=grid")
    assert visitor.readout("meeting-points") == "4"

    def stroke(*shares):
        return visitor.drag(*(visitor.point_in("board", *share) for share in shares))

    visitor.page.get_by_role("radio", name="L", exact=True).check()
    assert "Color L breaks the rule" in stroke((0.02, 0.15), (0.98, 0.15)).verdict
    visitor.page.get_by_role("radio", name="K", exact=True).check()
    assert "No color touches" in stroke((0.97, 0.05), (0.97, 0.28)).verdict
    assert "breaks the rule" in visitor.act("undo").verdict
    stroke((0.97, 0.05), (0.97, 0.28))

    visitor.more().type("point", "0.5,0.5")
    assert visitor.readout("colors-in-neighborhood") == "1"
    visitor.act("witness").type("radius", 0.005)
    assert visitor.number("colors-in-neighborhood") >= 3

    assert new_visitor().open(visitor.link).picture == visitor.picture
    painted = visitor.picture
    assert "One color alone" in visitor.act("clear").verdict
    assert visitor.act("undo").picture == painted
