"""Seeded sequences of real gestures, reloads and links, beside a plain model of what was made."""

import random

from playwright.sync_api import expect


class Session:
    """The model is the screens that Undo and Redo must bring back, each with what was made then."""

    def __init__(self, visitor, seed):
        self.visitor, self.rng, self.done = visitor, random.Random(seed), []
        self.past, self.future, self.started = [], [], False

    def run(self, turns):
        names = self.gestures.split()
        for name in [names[0], *(self.rng.choice(names) for _ in range(turns))]:
            self.done.append(name)
            before = (self.screen(), self.made)
            getattr(self, name)()
            self.visitor.settle()
            self.started |= self.made != before[1]
            if name == "reopen":  # a new tab has its own undo
                self.past, self.future = [], []
            elif (
                name not in ("undo", "redo")
                and self.started
                and (self.screen(), self.made) != before
            ):
                self.past.append(before)
                self.future = self.future if self.made == before[1] else []
            self.check()
        while self.past:
            self.undo()
        expect(self.visitor.button("undo")).to_have_attribute("aria-disabled", "true")

    def undo(self):
        self.step("undo", "Control+z", self.past, self.future)

    def redo(self):
        self.step("redo", "Meta+Shift+z", self.future, self.past)

    def step(self, action, key, source, target):
        now = (self.screen(), self.made)
        if self.rng.random() < 0.5:
            self.visitor.key(key)
        else:
            self.visitor.button(action).click(force=True)
        if source:
            target.append(now)
            now = source.pop()
        self.visitor.settle()
        self.made = now[1]
        assert self.screen() == now[0], self.done

    def reload(self):
        before = self.screen()
        assert self.visitor.link
        self.visitor.page.reload()
        self.visitor.settle()
        assert self.screen() == before, self.done


OTHERS = "A12B13" * 12 + "C12D13" * 13


class Boards(Session):
    gestures = "stroke " * 5 + "choose " * 4 + "undo undo undo redo redo link link"
    gestures += " clear reload back reopen"

    def __init__(self, visitor, seed):
        super().__init__(visitor, seed)
        self.made = {}  # the squares of each own board, by its name in the menu
        self.links = 0  # that Back can return from

    @property
    def menu(self):
        return self.visitor.page.locator("[data-control=coloring] select")

    @property
    def chosen(self):
        return self.menu.locator("option:checked").inner_text()

    def screen(self):
        return self.visitor.picture[0], self.menu.locator("option").all_inner_texts(), self.chosen

    def check(self):
        assert {name for name in self.screen()[1] if "Yours" in name} == {*self.made}, self.done
        if self.chosen in self.made:
            assert self.visitor.settings["board"] == self.made[self.chosen], self.done

    def stroke(self):
        visitor, rng, before = self.visitor, self.rng, self.chosen
        visitor.page.get_by_role("radio", name=rng.choice("HIJKL"), exact=True).check()
        visitor.drag(*(visitor.point_in("board", rng.random(), rng.random()) for _ in range(3)))
        assert self.chosen == before or not {self.chosen, before} & {*self.made}, self.done
        self.made = self.made | {self.chosen: visitor.settings["board"]}

    def choose(self):
        self.menu.select_option(label=self.rng.choice(self.screen()[1]))

    def clear(self):
        self.made = {name: board for name, board in self.made.items() if name != self.chosen}
        assert self.visitor.act("clear").settings["board"] == "A625"

    def link(self):
        plain, painted = "coloring=grid&board=A625&v=2", f"coloring=painted&board={OTHERS}&v=2"
        link = self.rng.choice([plain, painted, "coloring=stripes"])
        assert self.visitor.link and self.visitor.open(f"sperner?{link}")
        self.links += 1
        assert (self.chosen == "From the link") == (link == painted)

    def back(self):
        if self.visitor.link and self.links:
            self.links -= 1
            self.visitor.page.go_back()

    def reopen(self):
        closed, self.visitor = self.visitor.page, self.visitor.new_tab()
        closed.close()
        self.visitor.open("sperner")
        self.links = 0
        assert self.chosen in self.made or not self.made


class Labs(Session):
    """Every file is called results.csv, and is told by its heads."""

    gestures = "upload " * 5 + "mend " * 4 + "replace remove undo redo reload " * 2 + "undo link"
    made = ()  # each row's heads, and whether its file has been read
    files = 0

    @property
    def rows(self):
        return self.visitor.panel("labs").locator("tbody tr")

    def screen(self):
        return self.rows.all_inner_texts(), self.visitor.settings["source"]

    def check(self):
        if self.visitor.settings["source"] != "yours":
            return
        assert self.rows.count() == len(self.made), self.done
        mendable = [row.locator("[data-action=mend]").count() for row in self.rows.all()]
        assert mendable == [not is_read for _, is_read in self.made], self.done
        if self.made and self.done[-1] in ("mend", "replace"):
            report = self.visitor.download("report")[1].decode("utf-8-sig").splitlines()[1:]
            heads = [line.split(",")[2] for line in report]
            assert heads == [str(n) * is_read for n, is_read in self.made], self.done

    @staticmethod
    def file(heads, is_read):
        """With its weights in a column of no known name, the page has to ask."""
        text = f"coin,outcome,users\na,1,{heads}\na,0,{100 - heads}\n"
        text = f"coin,heads,tosses\na,{heads},100\n" if is_read else text
        return {"name": "results.csv", "mimeType": "text/csv", "buffer": text.encode()}

    def new_lab(self):
        self.files += 1
        return 10 + self.files, self.rng.random() < 0.4

    def pick(self, wanted=lambda lab: True):
        """Return a row's place, or None if the page shows none such."""
        places = [i for i, lab in enumerate(self.made) if wanted(lab)]
        return self.rng.choice(places) if places and self.rows.count() == len(self.made) else None

    def put(self, place, *labs):
        self.made = (*self.made[:place], *labs, *self.made[place + 1 :])

    def press(self, place, action):
        self.rows.nth(place).locator(f"[data-action={action}]").click()

    def upload(self):
        self.put(len(self.made), lab := self.new_lab())
        self.visitor.page.locator("input[type=file]").set_input_files(self.file(*lab))

    def remove(self):
        if (place := self.pick()) is not None:
            self.press(place, "remove")
            self.put(place)

    def replace(self):
        if (place := self.pick()) is not None:
            self.put(place, lab := self.new_lab())
            with self.visitor.page.expect_file_chooser() as chooser:
                self.press(place, "replace")
            chooser.value.set_files(self.file(*lab))
            expect(self.visitor.page.locator("[data-action=preview]")).not_to_have_count(0)

    def mend(self):
        if (place := self.pick(lambda lab: not lab[1])) is None:
            return
        page, heads = self.visitor.page, self.made[place][0]

        def choose(chooser):  # after a reload
            chooser.set_files(self.file(heads, False))

        page.on("filechooser", choose)
        self.press(place, "mend")
        dialog = self.visitor.dialog
        dialog.get_by_label("Weight column").select_option(label="users")
        page.remove_listener("filechooser", choose)
        expect(dialog).to_contain_text(f"a: {heads} of 100")
        dialog.get_by_role("button", name="Done").click()
        self.put(place, (heads, True))

    def link(self):
        assert self.visitor.link and self.visitor.open("your-data?source=flights")
