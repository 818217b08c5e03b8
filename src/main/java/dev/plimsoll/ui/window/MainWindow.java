package dev.plimsoll.ui.window;

import static java.util.Objects.requireNonNull;

import dev.plimsoll.pipeline.Pipeline;
import dev.plimsoll.text.Words;
import dev.plimsoll.ui.Feature;
import dev.plimsoll.ui.Navigation;
import dev.plimsoll.ui.NodeTab;
import dev.plimsoll.ui.Page;
import dev.plimsoll.ui.Shell;
import dev.plimsoll.ui.Shown;
import dev.plimsoll.ui.Workbench;
import dev.plimsoll.ui.control.TabStrip;
import dev.plimsoll.ui.control.Texts;
import dev.plimsoll.ui.nodelist.NodesPage;
import dev.plimsoll.ui.settings.Settings;
import dev.plimsoll.view.Captions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Dialog;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.Image;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Puts the window together, and shows the chosen page. */
public final class MainWindow implements Shell {
  private static final double MIN_WIDTH = 1024;
  private static final double MIN_HEIGHT = 640;

  /** From this size, pages that are not on screen hold no moment of their own. */
  private static final int MANY_NODES = 500;

  private final Workbench workbench;
  private final Stage stage;
  private final BorderPane root = new BorderPane();
  private final Scene scene = new Scene(root);
  private final Appearance appearance;
  private final Toolbar toolbar;
  private final Menus menus;
  private final Headline headline;
  private final NodesPage nodes;
  private final Welcome welcome;
  private final Waiting waiting;
  private final TabStrip<Page> titles;
  private final List<Page> pages = new ArrayList<>();
  private final Map<Page, ToggleButton> tabs = new HashMap<>();
  private final VBox strips = new VBox();

  private @Nullable Page onScreen;
  private boolean choosingTab;

  /** A source's first result has come, and no frame has shown it yet. */
  private boolean awaitingFrame;

  public MainWindow(Stage stage, Workbench workbench, List<Feature> features) {
    this.stage = stage;
    this.workbench = workbench;
    // Before any control is made, or JavaFX first loads its own theme.
    appearance = new Appearance(workbench, scene);
    titles = new TabStrip<>();
    toolbar = new Toolbar(workbench, this::focusPage);
    menus = new Menus(workbench, appearance, toolbar);
    headline = new Headline(workbench, titles);
    nodes = new NodesPage(workbench);
    welcome = new Welcome(workbench);
    waiting = new Waiting(workbench);
    root.setTop(new VBox(menus, toolbar, new Banners(workbench), headline));
    root.setBottom(new VBox(strips, new Footer(workbench)));

    addPage(nodes);
    features.forEach(feature -> feature.install(this));
    addMenuItem(
        Place.OPEN,
        Texts.item("Demo cluster", "", () -> workbench.open(workbench.sources().demo())));
    menus.add(
        Place.OPEN,
        Texts.item("Close and show the welcome screen", "Shortcut+W", workbench::closeSource));
    menus.add(
        Place.HELP,
        Texts.item("Keyboard shortcuts", "F1", () -> HelpDialogs.shortcuts(this, shortcuts())));
    menus.add(Place.HELP, Texts.item("About Plimsoll", "", () -> HelpDialogs.about(this)));

    workbench.opened().subscribe(this::sourceChanged);
    workbench.shown().subscribe((_, _) -> update());
    workbench.shown().map(_ -> true).subscribe((_, any) -> awaitingFrame = any != null);
    scene.addPostLayoutPulseListener(
        () -> {
          if (awaitingFrame) {
            awaitingFrame = false;
            workbench.drawn();
          }
        });
    Navigation navigation = workbench.navigation();
    titles
        .chosen()
        .subscribe(
            (_, now) -> {
              if (now != null && !now.title().equals(navigation.page().get())) {
                choosingTab = true;
                showPage(now.title());
                choosingTab = false;
              }
            });
    navigation.page().subscribe((_, _) -> update());
    navigation.onArrival(
        link -> {
          page().reveal(link);
          // The arrow keys move along the tabs, so the focus stays there.
          if (!choosingTab) {
            workbench.later(this::focusPage);
          }
        });
    scene.addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        press -> {
          if (press.getButton() == MouseButton.BACK) {
            navigation.back();
            press.consume();
          }
        });
    prepareStage();
  }

  static String icon(int size) {
    return requireNonNull(
            MainWindow.class.getResource("/dev/plimsoll/icons/plimsoll-" + size + ".png"))
        .toExternalForm();
  }

  public void show() {
    stage.show();
    focusPage();
  }

  @Override
  public Workbench workbench() {
    return workbench;
  }

  @Override
  public Scene scene() {
    return scene;
  }

  @Override
  public void addPage(Page page) {
    pages.add(page);
    if (page.title().equals(Page.SOURCES)) {
      MenuItem item =
          Texts.item("Sources: what can be read", "Shortcut+I", () -> showPage(Page.SOURCES));
      item.disableProperty().bind(workbench.opened().isNull());
      menus.addPlace(item);
      toolbar.addAbout(Choices.twin(item));
      return;
    }
    ToggleButton tab = titles.add(page.title(), page);
    tab.setId("page-" + page.title().toLowerCase(Locale.ROOT));
    tabs.put(page, tab);
    menus.addPlace(
        Texts.item(page.title(), "Shortcut+" + tabs.size(), () -> showPage(page.title())));
  }

  @Override
  public void addTab(NodeTab tab) {
    nodes.add(tab);
  }

  @Override
  public void addMenuItem(Place place, MenuItem item) {
    menus.add(place, item);
    if (place == Place.OPEN) {
      toolbar.addOpener(Choices.twin(item));
      welcome.addOpener(item);
    } else if (place == Place.EXPORT) {
      toolbar.addExport(Choices.twin(item));
    }
  }

  @Override
  public void addTool(Node tool) {
    toolbar.addTool(tool);
  }

  @Override
  public void addStrip(Node strip) {
    strips.getChildren().add(strip);
  }

  @Override
  public void addStylesheet(String name) {
    appearance.addStylesheet(name);
  }

  @Override
  public void adopt(Dialog<?> dialog) {
    // A dialog takes its owner's stylesheets and icons.
    dialog.initOwner(stage);
  }

  @Override
  public Page page() {
    return pages.stream()
        .filter(page -> page.title().equals(workbench.navigation().page().get()))
        .findFirst()
        .orElse(nodes);
  }

  private void sourceChanged(@Nullable Pipeline opened) {
    stage.setTitle(
        opened == null
            ? "Plimsoll"
            : Words.printable(Captions.subject(opened.feed().subject())) + " – Plimsoll");
    Texts.present(headline, opened != null);
    pages.forEach(Page::clear);
    update();
  }

  private void update() {
    Page page = page();
    Shown shown = workbench.shown().get();
    titles.chosen().set(page);
    toolbar.showFilter(page.filtered());
    tabs.forEach(
        (each, tab) -> {
          long count = shown == null ? 0 : each.count(shown);
          tab.setText(each.title() + (count == 0 ? "" : String.format(Locale.ROOT, " %,d", count)));
        });
    Region view =
        workbench.opened().get() == null
            ? welcome
            : shown == null && !page.worksWithoutData() ? waiting : page.view();
    boolean first =
        shown != null
            && (Objects.equals(root.getCenter(), waiting)
                || Objects.equals(root.getCenter(), welcome));
    view.setMinHeight(0);
    root.setCenter(view);
    if (shown != null) {
      page.show(shown);
    }
    if (shown != null && shown.analysis().nodes().size() >= MANY_NODES) {
      if (onScreen != null && !onScreen.equals(page)) {
        onScreen.release();
      }
      if (!page.equals(nodes)) {
        nodes.keepUp(shown);
      }
    }
    onScreen = page;
    if (first && !(scene.getFocusOwner() instanceof TextField)) {
      focusPage();
    }
  }

  /** Gives the keyboard to the page's first list or table. */
  private void focusPage() {
    // What a split or scroll pane holds is not in the scene until the pane has its skin.
    root.applyCss();
    root.layout();
    Stream.of(".list-view", ".table-view")
        .flatMap(kind -> root.getCenter().lookupAll(kind).stream())
        .filter(list -> list.isVisible() && list.isFocusTraversable())
        .min(
            Comparator.comparingDouble((Node list) -> list.localToScene(0, 0).getX())
                .thenComparingDouble(list -> list.localToScene(0, 0).getY()))
        .ifPresent(Node::requestFocus);
  }

  /** The items with a shortcut: the menu bar's, then those of menus in the strips. */
  private List<MenuItem> shortcuts() {
    Stream<MenuItem> inStrips =
        strips.lookupAll(".menu-button").stream()
            .flatMap(
                node ->
                    node instanceof MenuButton menu ? menu.getItems().stream() : Stream.empty());
    return Stream.concat(menus.items(), inStrips)
        .filter(item -> item.getAccelerator() != null)
        .toList();
  }

  private void prepareStage() {
    Settings settings = workbench.settings();
    javafx.geometry.Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    stage.setScene(scene);
    Stream.of(16, 32, 64, 128).forEach(size -> stage.getIcons().add(new Image(icon(size))));
    stage.setMinWidth(Math.min(MIN_WIDTH, screen.getWidth()));
    stage.setMinHeight(Math.min(MIN_HEIGHT, screen.getHeight()));
    stage.setWidth(
        Math.clamp(settings.number("window.width", 1440), stage.getMinWidth(), screen.getWidth()));
    stage.setHeight(
        Math.clamp(
            settings.number("window.height", 920), stage.getMinHeight(), screen.getHeight()));
    // Centred as the toolkit does it, a window as high as the screen loses its title bar.
    stage.setX(screen.getMinX() + (screen.getWidth() - stage.getWidth()) / 2);
    stage.setY(screen.getMinY() + (screen.getHeight() - stage.getHeight()) / 3);
    stage.setMaximized(settings.flag("window.maximized", false));
    workbench.onClose(
        () -> {
          settings.put("window.maximized", stage.isMaximized());
          if (!stage.isMaximized()) {
            settings.put("window.width", stage.getWidth());
            settings.put("window.height", stage.getHeight());
          }
        });
  }
}
